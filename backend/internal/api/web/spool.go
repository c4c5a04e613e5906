package web

import (
	"cmp"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"time"

	"bahi/backend/internal/ledger/bounds"
	"bahi/backend/internal/ledger/refusal"
)

// A Spool is a nameless file on disk between the network and the database, so that a slow client holds neither
// memory nor a connection nor a shop's lock.
type Spool struct {
	file   *os.File
	size   int64
	budget *budget
	who    string
	// Name is what an uploaded file was called on the sender's device.
	Name string
	// failure is the disk's own error or the lack of room, and says nothing of what the client sent.
	failure error
	onWrite func()
}

// NewSpool makes its file at the first write, so one that is never needed costs nothing.
func (r *Request) NewSpool() *Spool {
	return &Spool{budget: r.limits.tempBytes, who: r.Who, onWrite: r.ResetTimeout}
}

func (s *Spool) create() (err error) {
	if s.file, err = os.CreateTemp("", "bahi-spool-"); err != nil {
		return err
	}
	return os.Remove(s.file.Name())
}

func (s *Spool) Write(data []byte) (written int, _ error) {
	if s.file == nil {
		s.failure = s.create()
	}
	switch more := int64(len(data)); {
	case s.failure != nil:
	case s.size+more > s.budget.Most(): // only a file that could fit later is told to wait
		s.failure = refusal.New(refusal.TooLarge)
	case !s.budget.Take(s.who, more):
		s.failure = refusal.New(refusal.NoRoom)
	default:
		written, s.failure = s.file.Write(data)
		s.size += more
		s.onWrite()
	}
	return written, s.failure
}

// ReadAt implements io.ReaderAt.
func (s *Spool) ReadAt(into []byte, offset int64) (int, error) {
	if s.file == nil {
		return 0, io.EOF
	}
	return s.file.ReadAt(into, offset)
}

// Size is what has been written.
func (s *Spool) Size() int64 { return s.size }

// Close gives the file's room back.
func (s *Spool) Close() error {
	if s.file == nil {
		return nil
	}
	s.budget.Free(s.who, s.size)
	s.size = 0
	return s.file.Close()
}

// SendFile gives up the request's slot, since a slow reader then holds only the disk.
func (r *Request) SendFile(file *Spool, contentType string, headers map[string]string) {
	r.ReleaseSlot()
	r.HTTP.DataFromReader(http.StatusOK, file.Size(), contentType, &yieldingReader{Reader: io.NewSectionReader(file, 0, file.Size())}, headers)
}

// yieldBytes take two or three milliseconds to encode or to compress.
const yieldBytes = 256 << 10

// Yield lets other shops' requests in between the steps of a long reply. While every processor is busy, Go looks at the
// network only each 10 ms and may then take as long to switch, and a save waits on the network half a dozen times.
// runtime.Gosched would not do, since the scheduler polls the network only when it has nothing else to run.
func Yield() { time.Sleep(100 * time.Microsecond) }

type yieldingReader struct {
	io.Reader
	sinceYield int
}

func (r *yieldingReader) Read(into []byte) (int, error) {
	if r.sinceYield += len(into); r.sinceYield > yieldBytes {
		r.sinceYield = 0
		Yield()
	}
	return r.Reader.Read(into)
}

// FileForm has the query, and the text fields that came with a file.
type FileForm struct{ url.Values }

// DryRun refuses what is neither yes nor no, since a misspelt preview must not write.
func (f FileForm) DryRun() (bool, error) {
	for _, text := range f.Values["dryRun"] {
		dry, err := strconv.ParseBool(text)
		if err != nil && text != "" {
			return false, refusal.OfField(refusal.BadValue, "dryRun")
		}
		if dry {
			return true, nil
		}
	}
	return false, nil
}

// ReceiveFile spools one file of a multipart form. The caller closes it.
func (r *Request) ReceiveFile(name string, limit int64, ifMissing refusal.Code) (*Spool, FileForm, error) {
	fields := FileForm{r.HTTP.Request.URL.Query()}
	_, params, _ := mime.ParseMediaType(r.HTTP.GetHeader("Content-Type"))
	if params["boundary"] == "" {
		return nil, fields, refusal.OfField(ifMissing, name)
	}
	if err := r.Hold(r.limits.uploads, 1); err != nil {
		return nil, fields, err
	}
	file := r.NewSpool()
	file.onWrite = func() {} // Receive stops the clock
	found := false
	_, err := r.Receive(limit+bounds.MaxJSONBytes, func(body io.Reader) (_ []byte, err error) {
		found, err = readForm(multipart.NewReader(body, params["boundary"]), name, file, fields)
		return nil, err
	})
	switch {
	case file.failure != nil:
		err = file.failure
	case err != nil:
	case !found:
		err = refusal.OfField(ifMissing, name)
	case file.size > limit:
		err = refusal.New(refusal.TooLarge)
	default:
		return file, fields, nil
	}
	_ = file.Close()
	return nil, fields, err
}

// ReceiveBody spools a body that is a file. The caller closes it.
func (r *Request) ReceiveBody(limit int64) (*Spool, error) {
	if err := r.Hold(r.limits.uploads, 1); err != nil {
		return nil, err
	}
	file := r.NewSpool()
	file.onWrite = func() {} // Receive stops the clock
	_, err := r.Receive(limit, func(body io.Reader) ([]byte, error) {
		_, err := io.Copy(file, body)
		return nil, err
	})
	if err != nil {
		_ = file.Close()
		return nil, cmp.Or(file.failure, err)
	}
	return file, nil
}

// ReadInTurn brings a file into memory once the request has a slot for it.
func (r *Request) ReadInTurn(of *Semaphore, file *Spool) ([]byte, error) {
	if err := r.AcquireSlot(of); err != nil {
		return nil, err
	}
	content := make([]byte, file.Size())
	_, err := io.ReadFull(io.NewSectionReader(file, 0, file.Size()), content)
	return content, err
}

func readForm(parts *multipart.Reader, name string, file *Spool, fields FileForm) (found bool, _ error) {
	for textLeft := bounds.MaxJSONBytes; textLeft > 0; {
		part, err := parts.NextPart()
		// Only a bare EOF is the form's end. A wrapped one is a body that was cut short.
		if err == io.EOF { //nolint:errorlint
			return found, nil
		}
		if err != nil {
			return false, err
		}
		if part.FormName() == name && !found {
			found, file.Name = true, part.FileName()
			if _, err := io.Copy(file, part); err != nil {
				return false, err
			}
			continue
		}
		text, err := io.ReadAll(io.LimitReader(part, textLeft))
		if err != nil {
			return false, err
		}
		textLeft -= int64(len(text)+len(part.FormName())) + 100
		fields.Add(part.FormName(), string(text))
	}
	return false, refusal.New(refusal.TooLarge)
}
