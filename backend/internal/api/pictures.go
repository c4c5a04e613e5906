package api

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/picture"
)

const pictureField = "profileImage"

// uploadPicture serves both photo routes, which differ only in what they call the new path.
func (s *server) uploadPicture(pathKey string) handler {
	return func(r *request) error {
		file, _, err := s.receiveFile(r, pictureField, ledger.MaxPictureBytes, ledger.PictureRequired)
		if err != nil {
			return err
		}
		defer file.Close()
		if file.Size() == 0 {
			return ledger.RefuseField(ledger.PictureRequired, pictureField)
		}
		small, err := s.shrinkInTurn(r, file)
		if err != nil {
			return err
		}
		// Storing it may wait for the shop's import, which must not keep other shops' pictures waiting.
		if err := r.acquireSlot(s.limits.calls); err != nil {
			return err
		}
		path, err := s.Pictures.Replace(r.ctx, r.actor(), small)
		if err != nil {
			return err
		}
		return r.answer(http.StatusOK, gin.H{pathKey: path})
	}
}

func (s *server) shrinkInTurn(r *request, file *spool) (picture.Small, error) {
	if err := r.acquireSlot(s.limits.pictures); err != nil {
		return nil, err
	}
	upload := make([]byte, file.Size())
	if _, err := file.ReadAt(upload, 0); err != nil {
		return nil, err
	}
	return picture.Shrink(upload)
}

func (s *server) removePicture(r *request) error {
	if err := s.Pictures.Remove(r.ctx, r.actor()); err != nil {
		return err
	}
	return r.answer(http.StatusOK, gin.H{"message": "Picture removed."})
}

// showPicture needs no token, so that a plain <img> can load it. A new picture gets a new path.
func (s *server) showPicture(r *request) error {
	jpeg, err := s.Pictures.JPEG(r.ctx, r.http.Param("shop"), r.http.Param("name"))
	if err != nil {
		return err
	}
	r.http.Header("Cache-Control", "private, max-age=31536000, immutable")
	r.http.Header("Cross-Origin-Resource-Policy", "cross-origin")
	r.send(http.StatusOK, "image/jpeg", jpeg)
	return nil
}
