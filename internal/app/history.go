package app

// History searches past work and keeps it sound.
type History struct {
	*core
}
