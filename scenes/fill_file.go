package scenes

func (f *filler) fromFile() {}
