package api

import (
	"io"
	"net/http"

	"github.com/gin-gonic/gin"

	"bahi/backend/internal/importer"
	"bahi/backend/internal/ledger"
)

func (s *server) importFile(r *request) error {
	file, fields, err := r.receiveFile("file", importer.MaxBytes, ledger.ImportRequired)
	if err != nil {
		return err
	}
	defer file.Close()
	asked := importer.Request{Content: io.NewSectionReader(file, 0, file.Size()), FileName: file.name, StillWorking: r.stillWorking}
	if asked.DryRun, err = fields.dryRun(); err != nil {
		return err
	}
	if asked.Mapping, err = importer.ReadMapping(fields.Get("mapping")); err != nil {
		return err
	}
	done, err := s.longJobs.wait(r)
	if err != nil {
		return err
	}
	defer done()

	r.timeout.Stop() // no database is waited for while the file is checked
	report, err := s.importer.Import(r.ctx, r.actor(), asked)
	if err != nil {
		return err
	}
	return r.answer(http.StatusOK, report)
}

func (s *server) importProgress(r *request) error {
	return r.answer(http.StatusOK, gin.H{"progress": s.importer.Stage(r.signIn.User.ShopID)})
}

func (s *server) listImports(r *request) error {
	imports, err := s.shop(r).Imports(r.ctx)
	if err != nil {
		return err
	}
	return r.answer(http.StatusOK, imports)
}

func (s *server) undoImport(r *request) error {
	done, err := s.longJobs.wait(r)
	if err != nil {
		return err
	}
	defer done()
	undone, err := s.importer.Undo(r.ctx, r.actor(), r.http.Param("id"), r.stillWorking)
	if err != nil {
		return err
	}
	return r.answer(http.StatusOK, undone)
}
