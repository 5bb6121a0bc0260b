package importer

// CleanText returns a title or a name as it would be stored from a file's cell.
func CleanText(text string) string { return cleanText(text) }
