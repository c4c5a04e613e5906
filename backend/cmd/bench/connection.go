package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/klauspost/compress/gzip"
)

// A connection is one connection, kept open. It does without net/http's client, whose two goroutines for each
// connection would take processor time from the server that is being timed.
type connection struct {
	conn     net.Conn
	replies  *bufio.Reader
	request  []byte
	reply    bytes.Buffer
	unpacker gzip.Reader
}

func (s *server) dial() (*connection, error) {
	conn, err := net.Dial("tcp", s.addr)
	if err != nil {
		return nil, err
	}
	return &connection{conn: conn, replies: bufio.NewReader(conn)}, nil
}

// call gives the reply's body, which lasts until the next call.
func (c *connection) call(as *shop, route string, body []byte, wantStatus int) ([]byte, error) {
	c.request = fmt.Appendf(c.request[:0], "%s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n"+
		"Accept-Encoding: gzip\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s", route, as.Token, len(body), body)
	if err := c.conn.SetDeadline(time.Now().Add(time.Minute)); err != nil {
		return nil, err
	}
	if _, err := c.conn.Write(c.request); err != nil {
		return nil, err
	}
	reply, err := http.ReadResponse(c.replies, nil)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	var content io.Reader = reply.Body
	if reply.Header.Get("Content-Encoding") == "gzip" {
		if err := c.unpacker.Reset(reply.Body); err != nil {
			return nil, err
		}
		content = &c.unpacker
	}
	c.reply.Reset()
	if _, err := c.reply.ReadFrom(content); err != nil {
		return nil, err
	}
	if reply.StatusCode != wantStatus {
		return nil, fmt.Errorf("%s answered %d: %.200s", route, reply.StatusCode, c.reply.Bytes())
	}
	return c.reply.Bytes(), nil
}
