package alerts

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	netmail "net/mail"
	"net/textproto"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/wneessen/go-mail"
)

// SMTP sends email through one server.
type SMTP struct {
	host, from string
	options    []mail.Option
}

// NewSMTP reads smtp://USER:PASSWORD@HOST:PORT, which must offer STARTTLS unless it is on this machine, or smtps://.
func NewSMTP(serverURL, from string, timeout time.Duration) (*SMTP, error) {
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
	s.options = []mail.Option{security, mail.WithPort(port), mail.WithTimeout(timeout)}
	if password, _ := server.User.Password(); server.User != nil {
		s.options = append(s.options, mail.WithSMTPAuth(login), mail.WithUsername(server.User.Username()), mail.WithPassword(password))
	}
	_, err = mail.NewClient(s.host, s.options...)
	return s, err
}

// Send implements Sender.
func (s *SMTP) Send(ctx context.Context, message Message) Result {
	letter, err := s.compose(message)
	if err != nil {
		return Result{Refused, "no_address"}
	}
	client, err := mail.NewClient(s.host, s.options...)
	if err != nil {
		return unreachable
	}
	connection, err := client.DialToSMTPClientWithContext(ctx)
	if reply, answered := errors.AsType[*textproto.Error](err); answered {
		return resultOf(reply.Code)
	}
	if err != nil {
		return unreachable
	}
	defer connection.Close()
	defer func() { _ = client.CloseWithSMTPClient(connection) }()

	err = client.SendWithSMTPClient(connection, letter)
	failure, described := errors.AsType[*mail.SendError](err)
	switch {
	case letter.IsDelivered(): // whatever went wrong afterwards
		return Result{Outcome: Sent}
	case described && failure.ErrorCode() != 0:
		return resultOf(failure.ErrorCode())
	case described && failure.Reason != mail.ErrSMTPDataClose: // a server takes a message only at its closing dot
		return unreachable
	}
	return noAnswer
}

func resultOf(replyCode int) Result {
	if replyCode/100 == 4 {
		return Result{Busy, fmt.Sprint("SMTP ", replyCode)}
	}
	return Result{Refused, fmt.Sprint("SMTP ", replyCode)}
}

// compose writes plain text only, so that no name can become markup.
func (s *SMTP) compose(message Message) (*mail.Msg, error) {
	letter := mail.NewMsg(mail.WithNoDefaultUserAgent())
	letter.FromMailAddress(&netmail.Address{Name: asTyped(message.From), Address: s.from})
	letter.Subject(asTyped(message.Subject))
	letter.SetMessageIDWithValue(message.ID.String() + s.from[strings.LastIndex(s.from, "@"):])
	letter.SetGenHeader("Auto-Submitted", "auto-generated")
	letter.SetBodyString(mail.TypeTextPlain, message.Letter)
	return letter, letter.To("<" + message.To + ">")
}

// asTyped keeps a name that looks like an encoded word from being decoded by the reader's mail program.
func asTyped(text string) string { return strings.ReplaceAll(text, "=?", "= ?") }
