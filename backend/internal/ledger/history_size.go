package ledger

// MaxHistoryBytes is where a row stops taking edits: some 4,000 of a full note in Hindi. A backup's reader takes a row
// of more than twice as much, which leaves room for a merge of two copies.
const MaxHistoryBytes = 24 << 20

// checkRoom refuses a change that would make a row too large to restore.
func (h History) checkRoom() error {
	const frame = 400 // ids, instants, names of fields, and quotes
	size := 0
	for _, change := range h {
		size += frame + escapedSize(change.By) + escapedSize(change.Why)
		for _, values := range []Values{change.Old, change.Lost} {
			for _, value := range values {
				text, _ := value.(string)
				size += escapedSize(text)
			}
		}
	}
	if size > MaxHistoryBytes {
		return Refuse(HistoryFull)
	}
	return nil
}

// escapedSize is the most that a text takes as JSON in a backup's cell.
func escapedSize(text string) int {
	size := len(text)
	for _, r := range text {
		if r < ' ' || r == '"' || r == '\\' || r >= 0x7f && r <= 0x9f || r == 0x2028 || r == 0x2029 || r >= 0xfeff && r <= 0xffff {
			size += 10
		}
	}
	return size
}
