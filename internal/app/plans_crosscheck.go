package app

type crossCheckFits struct{}
