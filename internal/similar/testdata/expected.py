"""Works out Equation 1 for the projects of similar_test.go, straight from the formulas.

usage: python3 expected.py
"""
from math import log

# title, customer, contact, year, size, job words
PAST = {
    "A": ("website relaunch", "acme", "ann", 2020, 100, "concept design code"),
    "B": ("logo", "acme", "bob", 2021, 10, "logo design logo files"),
    "C": ("website shop", "birch", "cy", 2023, 400, "design code code review shop setup"),
    "D": ("annual report", "cedar", "", 2024, 50, "layout print"),
}
TITLE, CUSTOMER, CONTACT, YEAR, SIZE, JOBS = "new website", "acme", "bob", 2025, 80, "design code logo"
WEIGHTS = [0.93789, 0.81036, 0.772, 0.57435, 0.44832, 0.14102, 0.06006]


def bm25(query, texts, k1=1.2, b=0.75):
    texts = [t.split() for t in texts]
    mean = sum(map(len, texts)) / len(texts)

    def weight(term, text):
        df, tf = sum(term in t for t in texts), text.count(term)
        return log(1 + (len(texts) - df + 0.5) / (df + 0.5)) * tf * (k1 + 1) / (tf + k1 * (1 - b + b * len(text) / mean))

    return [sum(weight(term, text) for term in set(query.split())) for text in texts]


def z(values):
    return [(v - min(values)) / (max(values) - min(values)) for v in values]


def near(value, values):
    return [1 - d for d in z([abs(value - v) for v in values])]


titles, customers, contacts, years, sizes, jobs = zip(*PAST.values())
known = lambda customer: len({c for k, c in zip(customers, contacts) if k == customer and c})
features = [z(bm25(TITLE, titles)), [c == CUSTOMER for c in customers], near(known(CUSTOMER), map(known, customers)),
            z(bm25(JOBS, jobs)), near(log(SIZE), map(log, sizes)), [c == CONTACT for c in contacts], near(YEAR, years)]
print("BM25 of the jobs:", [round(s, 6) for s in bm25(JOBS, jobs)])
for key, scores in zip(PAST, zip(*features)):
    print(key, round(sum(w * s for w, s in zip(WEIGHTS, scores)) / sum(WEIGHTS), 6), [round(float(s), 6) for s in scores])
