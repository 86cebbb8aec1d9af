package video

import (
	"fmt"
	"os"
	"path/filepath"
)

type draft struct{ *os.File }

func newDraft(path string) (*draft, error) {
	file, err := os.OpenFile(filepath.Join(filepath.Dir(path), fmt.Sprintf(".%s.%d.tmp", filepath.Base(path), os.Getpid())), os.O_CREATE|os.O_WRONLY|os.O_TRUNC, 0o666)
	return &draft{file}, err
}

func (d *draft) commit(path string) error {
	if err := d.Close(); err != nil {
		return err
	}
	return os.Rename(d.Name(), path)
}

func (d *draft) discard() {
	d.Close()
	os.Remove(d.Name())
}
