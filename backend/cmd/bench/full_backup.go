package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	json "github.com/go-json-experiment/json/v1"

	"bahi/backend/internal/files"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/bounds"
	"bahi/sync/journal"
)

// A gigabyte: photos as the app shrinks them, and some PDFs of the largest size.
const (
	backupEntries = 100_000
	backupPhotos  = 4800
	backupPDFs    = 10
	// Noise of this side makes a JPEG of 190 kB.
	photoSide = 580
)

// fullBackup has a server of its own, and leaves nothing on disk but its figures.
func fullBackup(ctx context.Context, figures workDir) error {
	if err := os.MkdirAll(figures.path(), 0o755); err != nil {
		return err
	}
	dir, err := os.MkdirTemp(figures.path(), "full-backup-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	// Under root, PostgreSQL runs as another user.
	if err := os.Chmod(dir, 0o755); err != nil {
		return err
	}
	t := &sharesBench{ctx: ctx}
	if t.server, err = startServer(ctx, workDir(dir)); err != nil {
		return err
	}
	defer func() {
		if t.server != nil {
			t.stop()
		}
	}()
	owners, err := t.registerMany(2)
	if err != nil {
		return err
	}
	if err := owners[0].fillWithFiles(); err != nil {
		return err
	}
	zip, err := os.Create(workDir(dir).path("backup.zip"))
	if err != nil {
		return err
	}
	defer zip.Close()

	// Each starts on a fresh server, so that its peak is its own.
	measure := func(figure string, work func() error) (err error) {
		t.stop()
		if t.server, err = startServer(ctx, workDir(dir)); err != nil {
			return err
		}
		began := time.Now()
		if err := work(); err != nil {
			return err
		}
		took := time.Since(began).Seconds() * 1000
		peak, err := t.takePeakBytes()
		return errors.Join(err, figures.record(figure, "ms", []float64{took}), figures.record(figure+"-memory", "bytes", []float64{peak}))
	}
	if err := measure("full-backup", func() error { return owners[0].send("GET /api/backup/full", "", nil, zip) }); err != nil {
		return err
	}
	size, err := zip.Seek(0, io.SeekCurrent)
	if err := errors.Join(err, figures.record("full-backup-bytes", "bytes", []float64{float64(size)})); err != nil {
		return err
	}
	return measure("full-restore", func() error { return owners[1].previewAndRestore(io.NewSectionReader(zip, 0, size)) })
}

func (o *shopClient) fillWithFiles() error {
	noise := image.NewGray(image.Rect(0, 0, photoSide, photoSide))
	_, _ = rand.Read(noise.Pix)
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, noise, nil); err != nil {
		return err
	}
	var mutations []object
	add := func(name string, fields object) string {
		id := ledger.NewID()
		mutations = append(mutations, object{"id": ledger.NewID(), "name": name, "v": 1, "args": object{"id": id, "fields": fields}})
		return id
	}
	for i := range backupEntries {
		entry := add("entry.add", object{"customerId": o.CustomerIDs[0], "type": "expense", "amountPaise": 100 + i, "category": "General", "note": goods[i%len(goods)]})
		if i < backupPhotos+backupPDFs {
			content, contentType := nthFile(i, photo.Bytes())
			hash := files.Hash(content)
			if err := o.send("PUT /api/files/"+hash, contentType, content, io.Discard); err != nil {
				return err
			}
			add("attachment.add", object{"entryId": entry, "sha256": hash, "contentType": contentType, "size": len(content)})
		}
		if len(mutations) >= journal.MaxMutations-1 || i == backupEntries-1 {
			if err := o.sync(o.syncBody(object{"mutations": mutations}), `"outcome":"applied"`); err != nil {
				return err
			}
			mutations = nil
		}
	}
	return nil
}

// nthFile makes each photo differ by a comment, which spares encoding thousands.
func nthFile(n int, photo []byte) (content []byte, contentType string) {
	if n < backupPhotos {
		return slices.Concat(photo[:2], fmt.Appendf(nil, "\xff\xfe\x00\x0a%08d", n), photo[2:]), ledger.JPEG
	}
	const start, end = "%PDF-1.4\n", "\nstartxref\n0\n%%EOF\n"
	content = make([]byte, bounds.MaxFileBytes)
	_, _ = rand.Read(content)
	copy(content, start)
	copy(content[len(content)-len(end):], end)
	return content, ledger.PDF
}

// previewAndRestore does as the app does, and sends the file once.
func (o *shopClient) previewAndRestore(zip io.Reader) error {
	var answer struct {
		UploadID string
		Files    struct{ Added int }
	}
	var reply bytes.Buffer
	form := io.MultiReader(strings.NewReader(formStart("backupFile")), zip, strings.NewReader(formEnd))
	if err := o.stream("POST /api/backup/restore?dryRun=true&keep=true", formType, form, &reply); err != nil {
		return err
	}
	if err := json.Unmarshal(reply.Bytes(), &answer); err != nil {
		return err
	}
	if err := o.ask("POST /api/backup/restore?uploadId="+answer.UploadID, nil, &answer); err != nil {
		return err
	}
	if answer.Files.Added != backupPhotos+backupPDFs {
		return fmt.Errorf("only %d files were restored", answer.Files.Added)
	}
	return nil
}
