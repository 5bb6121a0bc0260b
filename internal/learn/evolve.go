package learn

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
)

const (
	evolvePopulation  = 40
	evolveGenerations = 60
	evolveTournament  = 3
	evolveBlend       = 0.25 // how far a child's gene may lie outside its parents', as a share of their distance
	evolveMutation    = 0.2  // the standard deviation of a mutation
)

type individual struct {
	genes   []float64
	fitness float64
}

// Evolve searches [0, 1]ⁿ for the genes of greatest fitness, which need not be smooth. It is a
// (μ + λ) evolutionary algorithm with tournaments, blend crossover and Gaussian mutation.
//
// The start belongs to the first generation and the older of two equals survives, so the result
// is the start unless something is strictly fitter. The same seed gives the same result.
func Evolve(
	ctx context.Context, start []float64, seed uint64, fitness func(genes []float64) float64,
) ([]float64, error) {
	random := rand.New(rand.NewPCG(seed, 0))
	population := []individual{{slices.Clone(start), fitness(start)}}
	for len(population) < evolvePopulation {
		genes := make([]float64, len(start))
		for i := range genes {
			genes[i] = random.Float64()
		}
		population = append(population, individual{genes, fitness(genes)})
	}
	population = fittest(population)
	for range evolveGenerations {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for range evolvePopulation {
			child := breed(population[tournament(random)].genes, population[tournament(random)].genes, random)
			population = append(population, individual{child, fitness(child)})
		}
		population = fittest(population)
	}
	return population[0].genes, nil
}

// fittest returns the survivors, best first.
func fittest(population []individual) []individual {
	slices.SortStableFunc(population, func(a, b individual) int { return cmp.Compare(b.fitness, a.fitness) })
	return population[:evolvePopulation]
}

// tournament returns the best of a few random ranks.
func tournament(random *rand.Rand) int {
	best := evolvePopulation
	for range evolveTournament {
		best = min(best, random.IntN(evolvePopulation))
	}
	return best
}

// breed blends two parents and mutates one gene on average.
func breed(mother, father []float64, random *rand.Rand) []float64 {
	child := make([]float64, len(mother))
	for i := range child {
		share := random.Float64()*(1+2*evolveBlend) - evolveBlend
		gene := mother[i] + share*(father[i]-mother[i])
		if random.IntN(len(child)) == 0 {
			gene += evolveMutation * random.NormFloat64()
		}
		child[i] = min(max(gene, 0), 1)
	}
	return child
}
