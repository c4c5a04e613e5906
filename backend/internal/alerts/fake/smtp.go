package fake

import (
	"errors"
	"io"
	"mime"
	"mime/quotedprintable"
	"net"
	"net/mail"
	"strings"
	"testing"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

// SMTP is a mail server that asks for a login. It knows no mailbox that begins with "nobody".
// Like Postfix with reject_non_fqdn_helo_hostname, it refuses a greeting that is not a full name.
func SMTP(t testing.TB) *Provider { return mailServer(t, true) }

// SMTPWithNoLogin offers no AUTH.
func SMTPWithNoLogin(t testing.TB) *Provider { return mailServer(t, false) }

func mailServer(t testing.TB, offersLogin bool) *Provider {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	p := &Provider{t: t, URL: "smtp://" + User + ":" + Password + "@" + listener.Addr().String()}
	server := smtp.NewServer(smtp.BackendFunc(func(c *smtp.Conn) (smtp.Session, error) {
		if !strings.Contains(c.Hostname(), ".") {
			return nil, &smtp.SMTPError{Code: 504, Message: "Need a fully-qualified hostname"}
		}
		return &session{provider: p, connection: c.Conn()}, nil
	}))
	server.AllowInsecureAuth = offersLogin
	go func() { _ = server.Serve(listener) }()
	p.Close = func() { _, _ = server.Close(), listener.Close() }
	t.Cleanup(p.Close)
	return p
}

type session struct {
	provider   *Provider
	connection net.Conn
	loggedIn   bool
	to         []string
}

func (*session) AuthMechanisms() []string { return []string{sasl.Plain} }
func (*session) Logout() error            { return nil }
func (s *session) Reset()                 { s.to = nil }

func (s *session) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, user, password string) error {
		if s.loggedIn = user == User && password == Password; !s.loggedIn {
			return smtp.ErrAuthFailed
		}
		return nil
	}), nil
}

func (s *session) Mail(string, *smtp.MailOptions) error {
	if !s.loggedIn {
		return smtp.ErrAuthRequired
	}
	return nil
}

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	if strings.HasPrefix(to, "nobody") {
		return &smtp.SMTPError{Code: 550, Message: "No such mailbox"}
	}
	s.to = append(s.to, to)
	return nil
}

func (s *session) Data(r io.Reader) error {
	letter, err := mail.ReadMessage(r)
	if err != nil {
		return err
	}
	text, textErr := io.ReadAll(quotedprintable.NewReader(letter.Body))
	subject, subjectErr := new(mime.WordDecoder).DecodeHeader(letter.Header.Get("Subject"))
	from, fromErr := mail.ParseAddress(letter.Header.Get("From"))
	if err := errors.Join(textErr, subjectErr, fromErr); err != nil {
		return err
	}
	switch code := s.provider.take(Received{
		From: from.Name + " <" + from.Address + ">", To: strings.Join(s.to, ","), Subject: subject,
		Text: strings.TrimSpace(strings.ReplaceAll(string(text), "\r\n", "\n")), Header: letter.Header,
	}); code {
	case 0:
		return nil
	case Hang:
		<-s.provider.t.Context().Done()
		return nil
	case Drop:
		return s.connection.Close()
	default:
		return &smtp.SMTPError{Code: code, Message: "Not taken"}
	}
}
