package backup

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"hash/crc32"
	"io"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/klauspost/compress/flate"

	"bahi/backend/internal/book"
	"bahi/backend/internal/files"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/calendar"
	"bahi/backend/internal/picture"
	"bahi/backend/internal/textfile"
)

// Stores are where a shop's book, its attachments' files and its picture are kept.
type Stores struct {
	Book     *book.Book
	Files    *files.Store
	Pictures *picture.Store
}

// Scratch is a file that is written, and then read.
type Scratch interface {
	io.Writer
	textfile.File
}

// Full is a full backup that is ready to send: one snapshot of the book, and the list of the files that it names.
// A stored file never changes, so each is read only when its turn comes.
type Full struct {
	madeAt  time.Time
	csv     zip.FileHeader
	packed  File
	picture []byte
	photos  []photo
}

// A photo is a stored file, which may be a PDF too. One that several attachments name is in the zip once.
type photo struct {
	sha256, contentType, parentID, path string
	size                                int64
	removed, isOnBill                   bool
}

// Prepare packs backup.csv into scratch. It holds a connection until it returns, and Full holds none.
func Prepare(ctx context.Context, from Stores, shopID uuid.UUID, now time.Time, scratch Scratch) (*Full, error) {
	stored, err := from.Files.List(ctx, shopID)
	if err != nil {
		return nil, err
	}
	full := &Full{madeAt: now, packed: scratch}
	if full.picture, err = from.Pictures.Of(ctx, shopID); err != nil {
		return nil, err
	}
	packer, _ := flate.NewWriter(scratch, flate.BestSpeed) // only a wrong level fails
	sum, size := crc32.NewIEEE(), new(byteCount)
	err = from.Book.Read(ctx, shopID, func(shop *book.Reader) (err error) {
		if full.photos, err = photosNamed(ctx, shop, stored); err != nil {
			return err
		}
		captions := map[string]caption{}
		for _, p := range full.photos {
			captions[p.parentID] = caption{}
		}
		accounts, err := writeSnapshot(ctx, shop, now, io.MultiWriter(packer, sum, size), func(row ledger.Row) {
			if _, wanted := captions[parentID(row)]; wanted {
				captions[parentID(row)] = captionOf(row)
			}
		})
		for i, p := range full.photos {
			on := captions[p.parentID]
			full.photos[i].path = photoPath(p, accounts[on.customerID].name, on.text)
		}
		return err
	})
	if err := cmp.Or(err, packer.Close()); err != nil {
		return nil, err
	}
	full.csv = full.header(csvName, size.bytes(), sum.Sum32())
	full.csv.Method, full.csv.CompressedSize64 = zip.Deflate, uint64(scratch.Size())
	return full, nil
}

// photosNamed gives the stored files that attachments name, each with its first attachment that was not removed.
// Among bills it is the last, since a correction leaves the file on the cancelled bill too.
func photosNamed(ctx context.Context, shop *book.Reader, stored []files.File) ([]photo, error) {
	byHash := make(map[string]*photo, len(stored))
	photos := make([]photo, len(stored))
	for i, file := range stored {
		photos[i] = photo{sha256: file.SHA256, contentType: file.ContentType, size: file.Size}
		byHash[file.SHA256] = &photos[i]
	}
	err := shop.Each(ctx, ledger.KindAttachment, func(row ledger.Row) error {
		a := row.(*ledger.Attachment)
		p, isOnBill := byHash[a.SHA256], a.InvoiceID != ""
		if p != nil && (p.parentID == "" || !a.Deleted && (p.removed || p.isOnBill && isOnBill)) {
			p.parentID, p.removed, p.isOnBill = cmp.Or(a.EntryID, a.InvoiceID), a.Deleted, isOnBill
		}
		return nil
	})
	// Removed ones go first, since in a full shop one may give up its room at any upload, and that ends the download.
	removed := slices.DeleteFunc(slices.Clone(photos), func(p photo) bool { return !p.removed })
	return append(removed, slices.DeleteFunc(photos, func(p photo) bool { return p.removed || p.parentID == "" })...), err
}

// header has the size and checksum before the content, since some of Android's unpackers read a zip only from its start.
func (f *Full) header(name string, size int64, checksum uint32) zip.FileHeader {
	const utf8Names, version2, madeOnUnix = 0x800, 20, 3 << 8
	at := calendar.InIndia(f.madeAt) // a zip's times are local ones
	return zip.FileHeader{
		Name: name, CRC32: checksum, CompressedSize64: uint64(size), UncompressedSize64: uint64(size),
		// Info-ZIP's unzip would take the names from any other system for a DOS code page.
		Flags: utf8Names, ReaderVersion: version2, CreatorVersion: madeOnUnix | version2, ExternalAttrs: 0o100644 << 16,
		ModifiedDate: uint16((at.Year()-1980)<<9 | int(at.Month())<<5 | at.Day()), //nolint:staticcheck // CreateRaw reads no other
		ModifiedTime: uint16(at.Hour()<<11 | at.Minute()<<5 | at.Second()/2),      //nolint:staticcheck // likewise
	}
}

// Size is exactly what Send writes, so that a receiver can tell a cut download from a whole one.
func (f *Full) Size() (int64, error) {
	var size byteCount
	err := f.pack(&size, unread(f.packed.Size()), func(p photo) (File, uint32, error) { return unread(p.size), 0, nil })
	return size.bytes(), err
}

// Send writes the zip. What open gives is not used after its next call.
func (f *Full) Send(out io.Writer, open func(sha256 string) (File, error)) error {
	buffer := make([]byte, copyBytes)
	return f.pack(out, f.packed, func(p photo) (File, uint32, error) {
		content, err := open(p.sha256)
		if err != nil {
			return nil, 0, err
		}
		sum := crc32.NewIEEE()
		_, err = io.CopyBuffer(sum, io.NewSectionReader(content, 0, content.Size()), buffer)
		return content, sum.Sum32(), err
	})
}

const copyBytes = 64 << 10

// pack leaves the zip without its directory if anything fails, and then no program opens it.
func (f *Full) pack(out io.Writer, csv File, open func(photo) (File, uint32, error)) error {
	archive, buffer := zip.NewWriter(out), make([]byte, copyBytes)
	add := func(header zip.FileHeader, content File) error {
		to, err := archive.CreateRaw(&header)
		if err == nil {
			_, err = io.CopyBuffer(to, io.NewSectionReader(content, 0, content.Size()), buffer)
		}
		return err
	}
	if err := add(f.csv, csv); err != nil {
		return err
	}
	if f.picture != nil {
		if err := add(f.header(pictureName, int64(len(f.picture)), crc32.ChecksumIEEE(f.picture)), bytes.NewReader(f.picture)); err != nil {
			return err
		}
	}
	for _, p := range f.photos {
		content, checksum, err := open(p)
		if err != nil {
			return err
		}
		if err := add(f.header(p.path, content.Size(), checksum), content); err != nil {
			return err
		}
	}
	return archive.Close()
}

type byteCount int64

func (c *byteCount) Write(data []byte) (int, error) {
	*c += byteCount(len(data))
	return len(data), nil
}

func (c *byteCount) bytes() int64 { return int64(*c) }

// unread stands for a file of which only the size matters.
type unread int64

func (u unread) Size() int64                            { return int64(u) }
func (unread) ReadAt(into []byte, _ int64) (int, error) { return len(into), nil }
