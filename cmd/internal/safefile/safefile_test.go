package safefile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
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

func TestAFileThatCannotTakeItsNameIsKept(t *testing.T) {
	inFolder(t)
	for _, kept := range []string{"b.new.txt", "b.new-2.txt"} {
		f, err := Create("b.txt")
		if err != nil {
			t.Fatal(err)
		}
		io.WriteString(f, "new")
		os.Mkdir("b.txt", 0o777) // no system renames a file over a folder
		if d, ok := errors.AsType[*Displaced](f.Commit()); !ok || d.Kept != kept || !strings.HasSuffix(d.Error(), "the new file is "+kept) {
			t.Errorf("the error is %v, want the file in %s", d, kept)
		}
		f.Discard()
		os.Remove("b.txt")
	}
	expectFiles(t, "a.txt=old b.new-2.txt=new b.new.txt=new")
}

func TestSameHeedsCaseAsTheFolderDoes(t *testing.T) {
	inFolder(t)
	_, err := os.Stat("A.TXT")
	if got := Same("b.csv", "B.csv"); got != (err == nil) {
		t.Errorf("b.csv and B.csv are the same: %v, where A.TXT gives %v", got, err)
	}
	expectFiles(t, "a.txt=old")
}

func TestOnlyAbandonedFilesAreSweptAway(t *testing.T) {
	ended := exec.Command(os.Args[0], "-test.run=^$")
	if err := ended.Run(); err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	name := func(machine string, pid int) string { return fmt.Sprintf(".carom-%s-%d-0123abcd.csv", machine, pid) }
	const elsewhere = "00000000"
	files := []struct {
		name  string
		age   time.Duration
		stays bool
	}{
		{name(machine(), ended.Process.Pid), 0, false},
		{name(machine(), os.Getppid()), 0, true},
		{name(elsewhere, ended.Process.Pid), staleAge / 2, true},
		{name(elsewhere, 1), 2 * staleAge, false},
		{".carom-0123456789abcdef.mp4", 2 * staleAge, false},
		{".carom-notes.txt", 2 * staleAge, true},
	}
	for _, f := range files {
		path, written := filepath.Join(dir, f.name), time.Now().Add(-f.age)
		if err := errors.Join(os.WriteFile(path, nil, 0o666), os.Chtimes(path, written, written)); err != nil {
			t.Fatal(err)
		}
	}
	if err := WriteBytes(filepath.Join(dir, "a.txt"), nil); err != nil {
		t.Fatal(err)
	}
	for _, f := range files {
		if _, err := os.Stat(filepath.Join(dir, f.name)); (err == nil) != f.stays {
			t.Errorf("%s, %v old, stays: %v", f.name, f.age, !f.stays)
		}
	}
}
