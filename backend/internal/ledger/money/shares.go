package money

import (
	"cmp"
	"math/bits"
	"slices"
)

// mulDiv divides a 128-bit product. A quotient far past any amount comes back as one that is merely too large.
func mulDiv(amount Paise, part, whole int64) (quotient Paise, remainder int64) {
	tooLarge := 4 * MaxAmount
	high, low := bits.Mul64(uint64(amount), uint64(part)) // callers have refused negative figures
	divisor := uint64(whole)
	if high >= divisor {
		return tooLarge, 0
	}
	q, r := bits.Div64(high, low, divisor)
	return Paise(min(q, uint64(tooLarge))), int64(r)
}

// Portion gives amount × part ÷ whole, rounded half-up.
func Portion(amount Paise, part, whole int64) Paise {
	quotient, remainder := mulDiv(amount, part, whole)
	if 2*remainder >= whole {
		quotient++
	}
	return quotient
}

// Sum adds amounts up.
func Sum(amounts []Paise) (total Paise) {
	for _, amount := range amounts {
		total += amount
	}
	return total
}

// ShareOut shares an amount in proportion. The paise left over go to the largest remainders, the earlier first.
func ShareOut(amount Paise, weights []Paise) []Paise {
	shares, remainders, order := make([]Paise, len(weights)), make([]int64, len(weights)), make([]int, len(weights))
	if amount == 0 {
		return shares
	}
	whole := int64(Sum(weights))
	for i, weight := range weights {
		shares[i], remainders[i] = mulDiv(amount, int64(weight), whole)
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(remainders[b], remainders[a]) })
	for _, i := range order[:amount-Sum(shares)] {
		shares[i]++
	}
	return shares
}
