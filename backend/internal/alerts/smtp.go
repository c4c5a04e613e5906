package alerts

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	netmail "net/mail"
	"net/textproto"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wneessen/go-mail"
	"golang.org/x/net/idna"
)

// SMTP sends email through one server.
type SMTP struct {
	host, from string
	options    []mail.Option
}

// NewSMTP reads smtp://USER:PASSWORD@HOST:PORT, which must offer STARTTLS unless it is on this machine, or smtps://.
// publicURL may be "".
func NewSMTP(serverURL, from, publicURL string, timeout time.Duration) (*SMTP, error) {
	server, err := url.Parse(serverURL)
	if err != nil || server.Hostname() == "" || server.Scheme != "smtp" && server.Scheme != "smtps" {
		// The parser's own message may quote the password.
		return nil, errors.New("the SMTP URL cannot be read: write it as smtp://USER:PASSWORD@HOST:587, with marks in the password percent-encoded")
	}
	sender, err := netmail.ParseAddress(from)
	if err != nil {
		return nil, errors.New("email needs a sender's address in --mail-from, such as bahi@example.com")
	}
	s := &SMTP{host: server.Hostname(), from: sender.Address}
	usualPort, login, security := "587", mail.SMTPAuthAutoDiscover, mail.WithTLSPolicy(mail.TLSMandatory)
	if server.Scheme == "smtps" {
		usualPort, security = "465", mail.WithSSL()
	} else if s.host == "localhost" || net.ParseIP(s.host).IsLoopback() {
		login, security = mail.SMTPAuthPlainNoEnc, mail.WithTLSPolicy(mail.NoTLS)
	}
	port, _ := strconv.Atoi(cmp.Or(server.Port(), usualPort))
	s.options = []mail.Option{security, mail.WithPort(port), mail.WithTimeout(timeout), mail.WithHELO(heloName(publicURL, s.from))}
	if password, _ := server.User.Password(); server.User != nil {
		s.options = append(s.options, mail.WithSMTPAuth(login), mail.WithUsername(server.User.Username()), mail.WithPassword(password))
	}
	_, err = mail.NewClient(s.host, s.options...)
	return s, err
}

// heloName gives a full name for EHLO. Many servers refuse a bare host name, which is all that most machines have.
func heloName(publicURL, from string) string {
	names := []string{from[strings.LastIndex(from, "@")+1:]}
	if public, err := url.Parse(publicURL); err == nil {
		names = slices.Insert(names, 0, public.Hostname())
	}
	for _, name := range names {
		if ascii, err := idna.Lookup.ToASCII(name); err == nil && strings.Contains(ascii, ".") && net.ParseIP(ascii) == nil {
			return ascii
		}
	}
	return "[127.0.0.1]"
}

// Send implements Sender.
func (s *SMTP) Send(ctx context.Context, message Message) Result {
	msg, err := s.compose(message)
	if err != nil {
		return Result{Outcome: Refused, Reason: "no_address"}
	}
	client, err := mail.NewClient(s.host, s.options...)
	if err != nil {
		return unreachable.withCause(err)
	}
	connection, err := client.DialToSMTPClientWithContext(ctx)
	if err != nil {
		return notConnected(err).withCause(err)
	}
	defer connection.Close()
	defer func() { _ = client.CloseWithSMTPClient(connection) }()

	err = client.SendWithSMTPClient(connection, msg)
	failure, described := errors.AsType[*mail.SendError](err)
	if described { // its own text names the recipient
		err = errors.New(strings.TrimSpace(failure.Reason.String() + " " + failure.EnhancedStatusCode()))
	}
	switch {
	case msg.IsDelivered(): // whatever went wrong afterwards
		return Result{Outcome: Sent}
	case described && failure.ErrorCode() != 0:
		return resultOf(failure.ErrorCode()).withCause(err)
	case described && failure.Reason != mail.ErrSMTPDataClose: // a server takes a message only at its closing dot
		return unreachable.withCause(err)
	}
	return noAnswer.withCause(err)
}

func notConnected(err error) Result {
	if reply, answered := errors.AsType[*textproto.Error](err); answered {
		return resultOf(reply.Code)
	}
	if _, ofNetwork := errors.AsType[net.Error](err); ofNetwork || errors.Is(err, io.EOF) {
		return unreachable
	}
	// No AUTH, no STARTTLS, or a certificate that is not trusted. The operator may fix it before the last attempt.
	return Result{Outcome: Busy, Reason: "mail_setup"}
}

func resultOf(replyCode int) Result {
	if replyCode/100 == 4 {
		return Result{Outcome: Busy, Reason: fmt.Sprint("SMTP ", replyCode)}
	}
	return Result{Outcome: Refused, Reason: fmt.Sprint("SMTP ", replyCode)}
}

// compose writes plain text only, so that no name can become markup.
func (s *SMTP) compose(message Message) (*mail.Msg, error) {
	msg := mail.NewMsg(mail.WithNoDefaultUserAgent())
	msg.FromMailAddress(&netmail.Address{Name: escapeEncodedWords(message.From), Address: s.from})
	msg.Subject(escapeEncodedWords(message.Subject))
	msg.SetMessageIDWithValue(message.ID.String() + s.from[strings.LastIndex(s.from, "@"):])
	msg.SetGenHeader("Auto-Submitted", "auto-generated")
	msg.SetBodyString(mail.TypeTextPlain, message.Body)
	return msg, msg.To("<" + message.To + ">")
}

// escapeEncodedWords keeps a name that looks like an encoded word from being decoded by the reader's mail program.
func escapeEncodedWords(text string) string { return strings.ReplaceAll(text, "=?", "= ?") }
