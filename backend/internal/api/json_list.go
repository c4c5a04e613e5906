package api

import (
	"bytes"
	"net/http"
	"strconv"

	json "github.com/go-json-experiment/json/v1"
)

// A jsonList is a JSON array of any length. A long one goes to a file, so a slow client holds neither memory nor the database.
type jsonList struct {
	file   *spool
	buffer bytes.Buffer
	items  int
}

func (l *jsonList) add(item any) error {
	text, err := json.Marshal(item)
	if err != nil {
		return err
	}
	if l.items++; l.items > 1 {
		l.buffer.WriteByte(',')
	}
	if l.buffer.Write(text); l.buffer.Len() >= yieldBytes {
		_, err = l.buffer.WriteTo(l.file)
		yield()
	}
	return err
}

// answerList sends nothing until fill has ended well, so a list is never cut short by an error.
func (s *server) answerList(r *request, fill func(*jsonList) error) error {
	list := &jsonList{file: s.newSpool(r)}
	defer list.file.Close()
	list.buffer.WriteByte('[')
	if err := fill(list); err != nil {
		return err
	}
	if list.buffer.WriteByte(']'); list.file.Size() == 0 {
		r.http.Header("Content-Length", strconv.Itoa(list.buffer.Len()))
		r.send(http.StatusOK, jsonType, list.buffer.Bytes())
		return nil
	}
	_, err := list.buffer.WriteTo(list.file)
	if err == nil {
		r.sendFile(list.file, jsonType, nil)
	}
	return err
}
