package api

import (
	"cmp"
	"maps"
	"net/http"
	"slices"

	"github.com/gin-gonic/gin"
	json "github.com/go-json-experiment/json/v1"

	"bahi/backend/internal/account"
	"bahi/backend/internal/api/web"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/bounds"
	"bahi/backend/internal/ledger/refusal"
	"bahi/backend/internal/ledger/templates"
	"bahi/backend/internal/picture"
)

// setElsewhere are the fields of a profile that have routes of their own.
var setElsewhere = []string{"plan", "onboarded", "profileImage"}

// fieldsOf gives a profile's fields by their names in JSON, without the trail that every row has.
func fieldsOf(profile ledger.Profile) (fields gin.H, err error) {
	profile.Trail = ledger.Trail{}
	text, err := json.Marshal(profile)
	if err == nil {
		err = json.Unmarshal(text, &fields)
	}
	delete(fields, "createdAt")
	delete(fields, "createdBy")
	return fields, err
}

// user joins the login and its membership with the shop's profile.
func (s *server) user(r *web.Request) (gin.H, error) {
	profile, err := s.shop(r).Profile(r.Ctx)
	if err != nil {
		return nil, err
	}
	user, err := fieldsOf(profile)
	if err != nil {
		return nil, err
	}
	login, member := r.SignIn.User, r.SignIn.Member
	shops, err := s.Accounts.Shops(r.Ctx, login)
	if err != nil {
		return nil, err
	}
	if member.Role != ledger.Owner {
		user["name"] = member.Name
	}
	if user["noteReaders"], err = s.Links.NoteReaders(r.Ctx, member.ShopID); err != nil {
		return nil, err
	}
	maps.Copy(user, gin.H{
		"id": login.ID, "shopId": member.ShopID, "email": login.Email, "hasRecoveryCode": login.HasRecoveryCode,
		"emailConfirmed": login.EmailConfirmed, "resetsByEmail": s.Alerts.CanReset(),
		"plan": web.OrNull(profile.Plan), "plansEnforced": s.PlansEnforced,
		"loginPhone": login.Phone, "hasPassword": login.HasPassword, "language": login.Language, "shopLanguage": profile.Language,
		"memberId": member.ID, "role": member.Role, "deviceName": r.SignIn.Name,
		"shops": web.Each(shops, func(m account.Membership) gin.H { return gin.H{"id": m.ShopID, "name": m.ShopName, "role": m.Role} }),
	})
	return user, nil
}

func (s *server) showUser(r *web.Request) error {
	return r.Reply(s.user(r))
}

func (s *server) onboard(r *web.Request) error {
	body, err := r.Form()
	if err != nil {
		return err
	}
	return s.saveProfile(r, ledger.Values{"businessName": body.Value("businessName"), "onboarded": true})
}

func (s *server) editProfile(r *web.Request) error {
	body, err := r.Form()
	if err != nil {
		return err
	}
	known, err := fieldsOf(ledger.Profile{})
	if err != nil {
		return err
	}
	for _, name := range setElsewhere {
		delete(known, name)
	}
	fields := body.Values(append(slices.Collect(maps.Keys(known)), templates.Fields...)...)
	// A user that was read can be sent back. Its name and language are the person's, and not the profile's.
	if _, sent := body["shopLanguage"]; sent {
		fields["language"] = body.Value("shopLanguage")
	}
	if name, isText := fields["name"].(string); isText && name == r.SignIn.Member.Name {
		delete(fields, "name")
	} else if isText && r.SignIn.Member.Role == ledger.Owner {
		if err := s.Accounts.CheckNameIsFree(r.Ctx, r.SignIn.Member, name); err != nil {
			return err
		}
	}
	return s.saveProfile(r, fields)
}

func (s *server) saveProfile(r *web.Request, fields ledger.Values) error {
	if _, err := s.Book.Do(r.Ctx, r.Actor(), ledger.EditProfile{Fields: fields}); err != nil {
		return err
	}
	return s.answerChangedUser(r)
}

func (s *server) answerChangedUser(r *web.Request) error {
	user, err := s.user(r)
	return r.Reply(gin.H{"user": user}, err)
}

func (s *server) choosePlan(r *web.Request) error {
	body, err := r.Form()
	if err != nil {
		return err
	}
	choice := ledger.Values{"plan": body.Value("plan")}
	_, err = s.Book.Do(r.Ctx, r.Actor(), ledger.EditProfile{Fields: choice})
	return r.Reply(choice, err)
}

// chooseLanguage also changes those of the person's own shops that were in their language.
func (s *server) chooseLanguage(r *web.Request) error {
	var body struct{ Language string }
	if err := r.Bind(&body); err != nil {
		return err
	}
	user, choice := r.SignIn.User, ledger.Values{"language": body.Language}
	shops, err := s.Accounts.Shops(r.Ctx, user)
	if err := cmp.Or(err, account.CheckLanguage(body.Language)); err != nil {
		return err
	}
	// First, since the shop's edit wakes devices, which then ask for the person's.
	if err := s.Accounts.SetLanguage(r.Ctx, user, body.Language); err != nil {
		return err
	}
	for _, shop := range account.Owned(shops) {
		if shop.ShopLanguage == user.Language {
			owner := shop.Actor()
			owner.Device = r.SignIn.Name
			if _, err := s.Book.Do(r.Ctx, owner, ledger.EditProfile{Fields: choice}); err != nil {
				return err
			}
		}
	}
	return r.Reply(choice, nil)
}

const pictureField = "profileImage"

// uploadPicture serves both photo routes, which differ only in what they call the new path.
func (s *server) uploadPicture(pathKey string) web.Handler {
	return func(r *web.Request) error {
		file, _, err := r.ReceiveFile(pictureField, bounds.MaxPictureBytes, refusal.PictureRequired)
		if err != nil {
			return err
		}
		defer file.Close()
		if file.Size() == 0 {
			return refusal.OfField(refusal.PictureRequired, pictureField)
		}
		small, err := s.shrinkInTurn(r, file)
		if err != nil {
			return err
		}
		// Storing it may wait for the shop's import, which must not keep other shops' pictures waiting.
		if err := r.AcquireSlot(s.limits.Calls); err != nil {
			return err
		}
		path, err := s.Pictures.Replace(r.Ctx, r.Actor(), small)
		return r.Reply(gin.H{pathKey: path}, err)
	}
}

func (s *server) shrinkInTurn(r *web.Request, file *web.Spool) (picture.Small, error) {
	upload, err := r.ReadInTurn(s.limits.Pictures, file)
	if err != nil {
		return nil, err
	}
	return picture.Shrink(upload)
}

func (s *server) removePicture(r *web.Request) error {
	return r.Acknowledge("Picture removed.", s.Pictures.Remove(r.Ctx, r.Actor()))
}

// showPicture needs no token, so that a plain <img> can load it. A new picture gets a new path.
func (s *server) showPicture(r *web.Request) error {
	jpeg, err := s.Pictures.JPEG(r.Ctx, r.HTTP.Param("shop"), r.HTTP.Param("name"))
	if err != nil {
		return err
	}
	r.HTTP.Header("Cache-Control", "private, max-age=31536000, immutable")
	r.HTTP.Header("Cross-Origin-Resource-Policy", "cross-origin")
	r.Send(http.StatusOK, "image/jpeg", jpeg)
	return nil
}
