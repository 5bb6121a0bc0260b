// Package learn holds general learners. They know numbers, and nothing of projects or jobs.
package learn
