package safefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// inFolder moves the test to a new folder that holds a.txt.
func inFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("a.txt", []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
}

func expectFiles(t *testing.T, want string) {
	t.Helper()
	var got []string
	entries, _ := os.ReadDir(".")
	for _, entry := range entries {
		data, _ := os.ReadFile(entry.Name())
		got = append(got, entry.Name()+"="+string(data))
	}
	if strings.Join(got, " ") != want {
		t.Errorf("the folder holds %v, want %s", got, want)
	}
}

func TestFailureSpoilsNothing(t *testing.T) {
	inFolder(t)
	failure := errors.New("no more")
	if err := Write("a.txt", func(w io.Writer) error { io.WriteString(w, "half"); return failure }); err != failure {
		t.Error(err)
	}
	if _, err := Create("b.txt"); err != nil {
		t.Fatal(err)
	} else if runtime.GOOS != "windows" { // which cannot remove an open file
		Abandon()
		expectFiles(t, "a.txt=old")
	}
}

func TestReplacingKeepsModeAndLinks(t *testing.T) {
	inFolder(t)
	if err := os.Symlink("a.txt", "link.txt"); err != nil {
		t.Skip(err)
	}
	if err := WriteBytes("link.txt", []byte("new")); err != nil {
		t.Fatal(err)
	}
	expectFiles(t, "a.txt=new link.txt=new")
	if info, _ := os.Stat("a.txt"); info.Mode().Perm() != 0o600 || !Same("link.txt", "./a.txt") || !Same("b", "./b") || Same("a.txt", "b") {
		t.Errorf("mode %v, or Same is wrong", info.Mode())
	}
}

func TestPartialGoesBesideAnEarlierFile(t *testing.T) {
	inFolder(t)
	for _, path := range []string{"a.txt", "b.txt", "a.txt"} {
		f, err := Create(path)
		if err != nil {
			t.Fatal(err)
		}
		io.WriteString(f, "some")
		if _, err := f.CommitPartial(); err != nil {
			t.Fatal(err)
		}
	}
	expectFiles(t, "a.partial-2.txt=some a.partial.txt=some a.txt=old b.txt=some")
}

func TestErrorsNameTheUsersPath(t *testing.T) {
	inFolder(t)
	if err := os.Chmod("a.txt", 0o400); err != nil {
		t.Fatal(err)
	}
	for path, cause := range map[string]string{filepath.Join("no", "b.txt"): "there is no folder no", ".": "it is a folder", "a.txt": "it is read-only"} {
		if err := WriteBytes(path, nil); err == nil || err.Error() != "cannot write "+path+": "+cause {
			t.Errorf("%s gives %v", path, err)
		}
	}
}
