package picture

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"slices"
	"testing"

	"bahi/backend/internal/ledger"
)

// flag is black but for a white quarter at the top left.
func flag(width, height int) image.Image {
	picture := image.NewGray(image.Rect(0, 0, width, height))
	draw.Draw(picture, image.Rect(0, 0, width/2, height/2), image.White, image.Point{}, draw.Src)
	return picture
}

func asPNG(picture image.Image) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, picture)
	return file.Bytes()
}

func asJPEG(picture image.Image) []byte {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, picture, nil)
	return file.Bytes()
}

func exif(order binary.AppendByteOrder, orientation int) []byte {
	block := order.AppendUint16([]byte("MM"), 42)
	if order == binary.LittleEndian {
		copy(block, "II")
	}
	block = order.AppendUint16(order.AppendUint32(block, 8), 1)
	block = order.AppendUint32(order.AppendUint16(order.AppendUint16(block, 0x0112), 3), 1)
	return append(order.AppendUint16(block, uint16(orientation)), "\x00\x00\x00\x00\x00\x00where the owner lives"...)
}

func jpegWith(picture image.Image, exif []byte) []byte {
	file := asJPEG(picture)
	return slices.Concat(file[:2], binary.BigEndian.AppendUint16([]byte{0xFF, 0xE1}, uint16(8+len(exif))), exifHeader, exif, file[2:])
}

func pngChunk(kind string, data []byte) []byte {
	chunk := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(data))), []byte(kind), data)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

func pngWith(picture image.Image, exif []byte) []byte {
	const afterHeader = 33
	return slices.Insert(asPNG(picture), afterHeader, pngChunk("eXIf", exif)...)
}

// blackPNG has one bit to a pixel, and is not compressed: encoding 50 megapixels would take seconds.
func blackPNG(width, height uint32) []byte {
	var rows bytes.Buffer
	stored, _ := zlib.NewWriterLevel(&rows, zlib.NoCompression)
	_, _ = stored.Write(make([]byte, (1+(width+7)/8)*height))
	_ = stored.Close()
	header := append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, width), height), 1, 0, 0, 0, 0)
	return slices.Concat([]byte("\x89PNG\r\n\x1a\n"), pngChunk("IHDR", header), pngChunk("IDAT", rows.Bytes()), pngChunk("IEND", nil))
}

func shrunk(t *testing.T, upload []byte) image.Image {
	t.Helper()
	file, err := Shrink(upload)
	if err != nil {
		t.Fatal(err)
	}
	if bytes.Contains(file, []byte("where the owner lives")) {
		t.Error("the metadata was kept")
	}
	picture, err := jpeg.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func isWhite(picture image.Image, x, y int) bool {
	return color.GrayModel.Convert(picture.At(x, y)).(color.Gray).Y > 200
}

func TestEveryOrientationComesOutUprightWithNoMetadata(t *testing.T) {
	// Where each orientation shows the stored top left corner.
	corners := map[int]image.Point{1: {0, 0}, 2: {63, 0}, 3: {63, 31}, 4: {0, 31}, 5: {0, 0}, 6: {31, 0}, 7: {31, 63}, 8: {0, 63}}
	for orientation, corner := range corners {
		size := image.Pt(64, 32)
		if orientation >= 5 {
			size = image.Pt(32, 64)
		}
		for _, upload := range [][]byte{
			jpegWith(flag(64, 32), exif(binary.BigEndian, orientation)),
			pngWith(flag(64, 32), exif(binary.LittleEndian, orientation)),
		} {
			if got := shrunk(t, upload); got.Bounds().Size() != size || !isWhite(got, corner.X, corner.Y) {
				t.Errorf("orientation %d of %.4q: %v, white at %v: %v", orientation, upload, got.Bounds(), corner, isWhite(got, corner.X, corner.Y))
			}
		}
	}
}

func TestAWebPsOrientationIsFoundPastAChunkOfOddLength(t *testing.T) {
	file := slices.Concat([]byte("RIFF\x00\x00\x00\x00WEBPVP8L\x03\x00\x00\x00abc\x00EXIF\x2f\x00\x00\x00"), exif(binary.LittleEndian, 6))
	if got := orientation(exifOf(file, "webp")); got != 6 {
		t.Errorf("got %d", got)
	}
}

func TestALargePictureShrinksInProportionAndASmallOneDoesNotGrow(t *testing.T) {
	for from, want := range map[image.Point]image.Point{{2000, 100}: {512, 25}, {1, 5000}: {1, 512}, {40, 30}: {40, 30}} {
		if got := shrunk(t, asPNG(flag(from.X, from.Y))).Bounds().Size(); got != want {
			t.Errorf("%v became %v, want %v", from, got, want)
		}
	}
}

func TestATransparentLogoGetsAWhiteGround(t *testing.T) {
	if !isWhite(shrunk(t, asPNG(image.NewNRGBA(image.Rect(0, 0, 8, 8)))), 4, 4) {
		t.Error("the ground is dark")
	}
}

func TestWhatCannotBeUsedIsRefused(t *testing.T) {
	shrunk(t, blackPNG(10, 5)) // so it is only the size of the large one that is at fault
	whole := asJPEG(flag(8, 8))
	scan := whole[bytes.Index(whole, []byte{0xFF, 0xDA}) : len(whole)-2]
	for name, upload := range map[string][]byte{
		"a page":                   []byte("<html></html>"),
		"a cut file":               whole[:len(whole)/2],
		"a row past 50 megapixels": blackPNG(10_000, 5001),
		"one endless row":          asPNG(flag(70_000, 1)),
		"hundreds of scans":        slices.Concat(whole[:len(whole)-2], bytes.Repeat(scan, 200), whole[len(whole)-2:]),
	} {
		if _, err := Shrink(upload); ledger.CodeOf(err) != ledger.BadPicture {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzMetadataOfAnyFileGivesAnOrientation(f *testing.F) {
	f.Add(jpegWith(flag(8, 8), exif(binary.BigEndian, 6)))
	f.Add(pngWith(flag(8, 8), exif(binary.LittleEndian, 9)))
	f.Fuzz(func(t *testing.T, file []byte) {
		for _, format := range []string{"jpeg", "png", "webp"} {
			if got := orientation(exifOf(file, format)); got < 1 || got > 8 {
				t.Errorf("got %d", got)
			}
		}
	})
}
