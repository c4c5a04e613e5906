package api

import (
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"

	"github.com/gin-gonic/gin"

	"bahi/backend/internal/ledger"
)

const (
	// uploadsAtOnce bounds the memory held by pictures that are arriving or waiting to be shrunk.
	uploadsAtOnce = 16
	formOverhead  = 64 << 10
	pictureField  = "profileImage"
)

// uploadPicture serves both photo routes, which differ only in what they call the new path.
func (s *server) uploadPicture(pathKey string) handler {
	return func(r *request) error {
		select {
		case s.uploads <- struct{}{}:
			defer func() { <-s.uploads }()
		default:
			return ledger.Refuse(ledger.NoRoom)
		}
		upload, err := r.receive(ledger.MaxPictureBytes+formOverhead, func(body io.Reader) ([]byte, error) {
			return readPicture(r.http.GetHeader("Content-Type"), body)
		})
		if err != nil {
			return err
		}
		path, err := s.Pictures.Replace(r.ctx, r.actor(), upload)
		if err != nil {
			return err
		}
		return r.answer(http.StatusOK, gin.H{pathKey: path})
	}
}

func (s *server) removePicture(r *request) error {
	if err := s.Pictures.Remove(r.ctx, r.actor()); err != nil {
		return err
	}
	return r.answer(http.StatusOK, gin.H{"message": "Picture removed."})
}

func readPicture(contentType string, body io.Reader) ([]byte, error) {
	missing := ledger.RefuseField(ledger.PictureRequired, pictureField)
	_, params, _ := mime.ParseMediaType(contentType)
	if params["boundary"] == "" {
		return nil, missing
	}
	for parts := multipart.NewReader(body, params["boundary"]); ; {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return nil, missing
		}
		if err != nil {
			return nil, err
		}
		if part.FormName() != pictureField {
			continue
		}
		upload, err := io.ReadAll(http.MaxBytesReader(nil, part, ledger.MaxPictureBytes))
		if err == nil && len(upload) == 0 {
			return nil, missing
		}
		return upload, err
	}
}

// showPicture needs no token, so that a plain <img> can load it. A new picture gets a new path.
func (s *server) showPicture(r *request) error {
	jpeg, err := s.Pictures.JPEG(r.ctx, r.http.Param("shop"), r.http.Param("name"))
	if err != nil {
		return err
	}
	r.http.Header("Cache-Control", "private, "+cacheForGood)
	r.http.Header("Cross-Origin-Resource-Policy", "cross-origin")
	r.http.Data(http.StatusOK, "image/jpeg", jpeg)
	return nil
}
