// Package calendar has the shop's dates, which are India's, and instants as rows hold them.
package calendar

import (
	"strconv"
	"time"

	"bahi/backend/internal/ledger/bounds"
)

// India has no daylight saving, so a fixed zone spares the binary a zone database.
var india = time.FixedZone("Asia/Kolkata", 5*3600+30*60)

// DateInIndia gives the calendar date that a shop sees at an instant.
func DateInIndia(at time.Time) string { return at.In(india).Format(time.DateOnly) }

// InIndia gives an instant on the shop's clock.
func InIndia(at time.Time) time.Time { return at.In(india) }

// StartOfDate gives the midnight in India at which a date of the book begins.
func StartOfDate(date string) time.Time {
	start, _ := time.ParseInLocation(time.DateOnly, date, india)
	return start
}

// IsDate tells whether text is a real YYYY-MM-DD within the book's years.
func IsDate(text string) bool {
	day, err := time.Parse(time.DateOnly, text)
	return err == nil && day.Year() >= bounds.FirstYear && day.Year() <= bounds.LastYear
}

// DaysAfter gives a later date of the book, or its very last.
func DaysAfter(date string, days int64) string {
	return min(StartOfDate(date).AddDate(0, 0, int(days)).Format(time.DateOnly), strconv.Itoa(bounds.LastYear)+"-12-31")
}

// Instant writes a time as rows hold it: in UTC, to the millisecond, and of fixed width so that instants sort as text.
// Go formats RFC 3339 several times quicker than a layout with milliseconds.
func Instant(at time.Time) string {
	text, milli := at.UTC().AppendFormat(make([]byte, 0, 32), time.RFC3339), at.Nanosecond()/1e6
	return string(append(text[:len(text)-1], '.', '0'+byte(milli/100), '0'+byte(milli/10%10), '0'+byte(milli%10), 'Z'))
}

// ParseInstant reads an RFC 3339 time. Any year that can be stored will do, since a device's clock rejects nothing.
func ParseInstant(text string) (time.Time, bool) {
	at, err := time.Parse(time.RFC3339, text)
	year := at.UTC().Year()
	return at, err == nil && year >= 1 && year <= 9999
}

// IsInstant tells whether text is exactly as Instant writes it.
func IsInstant(text string) bool {
	at, ok := ParseInstant(text)
	return ok && Instant(at) == text
}
