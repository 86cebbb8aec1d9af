package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/carom-sim/carom/scenes"
)

// Notice is a line for the user that needs no answer.
type Notice struct {
	Text   string
	Failed bool
}

// Question waits for the user to pick one of its Choices. The last is the one that does nothing.
type Question struct {
	Text    string
	Choices []Choice
}

// Choice is one answer to a Question.
type Choice struct {
	Label string
	do    func()
}

// PathRequest waits for the user to name a file.
type PathRequest struct {
	Title      string
	Suggestion string   // a path
	Extensions []string // of the files to list; the first is added to a name that has none
	Writing    bool
	Done       func(path string)
}

type dialogs struct {
	notices  []Notice
	question *Question
	request  *PathRequest
	warnings []scenes.Problem
}

// Tell shows a notice.
func (s *Sandbox) Tell(text string) { s.notices = append(s.notices, Notice{Text: text}) }

// Fail shows an error, unless it is nil, and reports whether it did.
func (s *Sandbox) Fail(err error) bool {
	if err != nil {
		s.notices = append(s.notices, Notice{err.Error(), true})
	}
	return err != nil
}

// withoutPlace strips the file and line from a mistake in an edit, which is in no file yet.
func withoutPlace(err error) error {
	if mistakes, ok := errors.AsType[*scenes.Error](err); ok && len(mistakes.Problems) > 0 {
		return errors.New(mistakes.Problems[0].Message)
	}
	return err
}

// TakeNotices returns the notices since the last call.
func (s *Sandbox) TakeNotices() []Notice {
	notices := s.notices
	s.notices = nil
	return notices
}

// Warnings lists the scene's likely mistakes.
func (s *Sandbox) Warnings() []scenes.Problem { return s.warnings }

// Question returns what the user has yet to answer, or nil.
func (s *Sandbox) Question() *Question { return s.question }

// Answer picks one of the choices of the Question.
func (s *Sandbox) Answer(choice int) {
	do := s.question.Choices[choice].do
	s.question = nil
	if do != nil {
		do()
	}
}

func (s *Sandbox) ask(text string, choices ...Choice) {
	if s.config.CanAsk {
		s.question = &Question{text, choices}
	} else {
		s.Tell(text + " Nothing was done, as this build has no panels to ask with.")
	}
}

// PathRequest returns the request for a file name that is open, or nil.
func (s *Sandbox) PathRequest() *PathRequest { return s.request }

// RequestPath asks for a file name. With nothing to ask with, a file to write gets the suggested one.
func (s *Sandbox) RequestPath(request PathRequest) {
	switch {
	case s.config.CanAsk:
		s.request = &request
	case request.Writing:
		request.Done(request.Suggestion)
	default:
		s.Tell("Drop a file on the window to open it.")
	}
}

// GivePath answers the PathRequest; an empty path cancels it. It asks before a file is replaced.
func (s *Sandbox) GivePath(path string) {
	request := s.request
	s.request = nil
	if path == "" {
		return
	}
	if request.Writing && filepath.Ext(path) == "" {
		path += request.Extensions[0]
	}
	if _, err := os.Stat(path); err != nil || !request.Writing {
		request.Done(path)
		return
	}
	s.ask(filepath.Base(path)+" exists already. Replace it?",
		Choice{"Replace", func() { request.Done(path) }}, Choice{"Cancel", func() { s.request = request }})
}

// NewPath returns a path that no file has, for an output named after the scene. It is beside the
// scene's file, or else in the working folder.
func (s *Sandbox) NewPath(suffix, extension string) string {
	name := filepath.Base(s.Name())
	stem := filepath.Join(filepath.Dir(s.Path()), strings.TrimSuffix(name, filepath.Ext(name))+suffix)
	if absolute, err := filepath.Abs(stem); err == nil {
		stem = absolute
	}
	path := stem + extension
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
}
