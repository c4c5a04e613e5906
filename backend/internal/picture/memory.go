package picture

import (
	"bytes"
	"image"
)

// maxDecodedBytes keeps the server under 300 MB, and fits any camera's JPEG of 50 megapixels.
const maxDecodedBytes = 152e6

// decodedBytes is the most that decoding a file allocates, judged by its headers.
func decodedBytes(file []byte, format string, size image.Config) float64 {
	pixels := float64(size.Width) * float64(size.Height)
	switch format {
	case "jpeg":
		return pixels * jpegBytesPerPixel(file)
	case "png":
		const bitDepthAt, interlaceAt = 24, 28
		// Grey counts as colour, which a later chunk of transparency would make it.
		perPixel := 4.0
		if file[bitDepthAt] == 16 {
			perPixel *= 2
		}
		if file[interlaceAt] != 0 { // each pass is a picture of its own first
			perPixel *= 2
		}
		return pixels * perPixel
	}
	// A lossless WebP may be decoded twice over, as indices and as colours, and so may a lossy one's transparency.
	return pixels * 8.5
}

func jpegBytesPerPixel(file []byte) float64 {
	const baseline, extended, progressive, adobe = 0xC0, 0xC1, 0xC2, 0xEE
	const componentsAt, componentBytes, coefficientBytes, rgbaBytes = 6, 3, 4, 4
	var samples, coefficients, converted float64
	for marker, segment := range jpegSegments(file) {
		if marker == adobe && bytes.HasPrefix(segment, []byte("Adobe")) && len(segment) > 11 && segment[11] == 0 {
			converted = rgbaBytes // it holds RGB
		}
		if marker != baseline && marker != extended && marker != progressive {
			continue
		}
		var blocks, widest, tallest float64
		components := from(segment, componentsAt)
		if len(components) > 3*componentBytes || bytes.HasPrefix(components, []byte("R")) { // CMYK or RGB
			converted = rgbaBytes
		}
		for ; len(components) >= componentBytes; components = components[componentBytes:] {
			across, down := float64(components[1]>>4), float64(components[1]&15)
			blocks, widest, tallest = blocks+across*down, max(widest, across), max(tallest, down)
		}
		samples = max(samples, blocks/max(widest*tallest, 1))
		if marker == progressive {
			coefficients = coefficientBytes
		}
	}
	return samples*(1+coefficients) + converted
}
