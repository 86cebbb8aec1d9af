package table

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

// summary gives the name, place, velocity along x and radius of each row.
func summary(source, extension string, frame int) (out string, err error) {
	table, err := Read([]byte(source), extension, frame)
	if err != nil {
		return "", err
	}
	rows := 0
	for r, mistake := range table.Rows {
		rows, err = rows+1, errors.Join(err, mistake)
		out += fmt.Sprintln(r.Text(Name), r.numbers[X:VY], r.numbers[Radius])
	}
	if rows != table.Count {
		panic(fmt.Sprintf("%d rows, and a count of %d", rows, table.Count))
	}
	return out, err
}

const (
	cleanCSV = "name,x,y,z,vx,radius\na,-0.25,1500,0,2,0.05\n=b,1.5,2,3,0,0.125\n"
	cleanXYZ = "2\nLattice=\"1 0 0 0 1 0 0 0 1\" Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:name:S:1 pbc=\"F F F\"\nX -0.25 1500 0 2 0 0 0.05 a\nX 1.5 2 3 0 0 0 0.125 =b\n"
)

func TestFormsOfOneTable(t *testing.T) {
	const want = "a [-0.25 1500 0 2] 0.05\n=b [1.5 2 3 0] 0.125\n"
	for name, source := range map[string]string{
		"clean.csv":             cleanCSV,
		"German Excel.csv":      "\uFEFFsep=;\r\nname;x;y;z;vx;radius;;\r\na;-0,25;1.500,0;0;2;0,05;;\r\n;;;;;;;\r\n'=b;1,5;2;3;0;0,125;;\r\n",
		"titles, totals.csv":    "My bodies, 2 of them\n\n# made by hand\n" + cleanCSV + "\n# end\nTotal,1.25,1502,3,2,0.175\n",
		"another order.csv":     "Radius,notes,Z,Y,X,Name,Velocity X\n0.05,\"x, y\",0,\"1,500\",−0.25,a,2\n1/8,,3,2,1.5,=b,\n",
		"units above.csv":       "name\tx (cm)\ty [km]\tz\tvx / km/h\tradius_mm\na\t-25\t1.5\t0\t7.2\t50\n=b\t150\t2 m\t3\t0\t125\n",
		"a row of units.csv":    "name,x,y,z,vx,r\n,m,m,m,m/s,cm\na,-0.25,1500,0,2,5\nname,x,y,z,vx,r\n=b,1.5,2,3,0,12.5\n",
		"NumPy.txt":             "# x y z vx radius name\n-2.5e-01  1.5e+03 0 2 5e-2 a\n 1.5 2 3 0 0.125 =b \n",
		"two moments.csv":       "time,name,x,y,z,vx,radius\n0,a,9,9,9,9,9\n1,a,-0.25,1500,0,2,0.05\n1,=b,1.5,2,3,0,0.125\n",
		"sorted by name.csv":    "time,name,x,y,z,vx,radius\n10,a,-0.25,1500,0,2,0.05\n2,a,9,9,9,9,9\n10.0,=b,1.5,2,3,0,0.125\n2,=b,9,9,9,9,9\n",
		"merged times.csv":      "time,name,x,y,z,vx,radius\n9:00,a,9,9,9,9,9\n,=b,9,9,9,9,9\n9:01,a,-0.25,1500,0,2,0.05\n,=b,1.5,2,3,0,0.125\n",
		"a point cloud.csv":     "name,x,y,z,vx,radius,R,G,B\na,-0.25,1500,0,2,0.05,255,0,0\n=b,1.5,2,3,0,0.125,9,9,9\n",
		"a title with axes.csv": "Positions x and y of balls\nTable of x, y, z\n" + strings.Replace(cleanCSV, "\n", "\n# x y z are metres\n# old,1,2,3,4,5\n", 1),
		"NumPy with notes.txt":  "# the x and y of balls\n# x y z vx radius name\n-0.25 1500 0 2 0.05 a\n1.5 2 3 0 0.125 =b\n",
		"wrapped headings.csv":  "\"radius\n(m)\",name,x,y,z,vx\n0.05,a,-0.25,1500,0,2\n0.125,=b,1.5,2,3,0\n",
		"Markdown.txt":          "| name | x | y | z | vx | r |\n|---|--:|---|---|---|---|\n| a | -0.25 | 1500 | 0 | 2 | 0.05 |\n| =b | 1.5 | 2 | 3 | 0 | 0.125 |\n",
		"clean.xyz":             cleanXYZ,
		"two frames.extxyz":     "1\n\nH 0 0 0\n\n" + cleanXYZ + "\n",
		"momenta from ASE.XYZ":  "2\nproperties=\"species:S:1:pos:R:3:masses:R:1:momenta:R:3:Radius:R:1:tag:I:2:name:S:1\"\nH -0.25 1.5D3 0 4 8 0 0 0.05 1 1 \"a\"\nH 1.5 2 3 1 0 0 0 0.125 1 1 =b\n",
	} {
		if got, err := summary(source, name[strings.LastIndex(name, "."):], -1); got != want || err != nil {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
}

func TestMistakes(t *testing.T) {
	for _, c := range [][3]string{
		{".csv", "1,2,3\n", "1:1: there is no header"}, {".csv", "x,y,z\n0,5,1,2\n", "2:1: this row has 4 cells"},
		{".csv", "x;y;z\n1,234;0;0\n", "2:1: x: \"1,234\" could have a decimal mark"}, {".csv", "x;y;z\n0,5;1.234;0\n", "thousands"},
		{".csv", "title\nx,y,z\n\n1,(2),3\n", "4:1: y: \"(2)\" is not a number; if it is negative"}, {".csv", "x,y,z\n1,2024-01-02,3\n", "not a number"},
		{".csv", "x,y,z\n1,,3\n", "no y"}, {".csv", "x,y,z,mass\n1,2,3", "truncated"}, {".csv", "x,y,X\n", "says again"},
		{".csv", "x (kg),y\n", "is a mass"}, {".csv", "PK\x03\x04....", "save it as CSV"}, {".csv", " \n", "empty"},
		{".csv", "x,y,name\n1,2,\"a\n3,4,b\n", "2:1: a quotation mark"}, {".csv", "x,y\n1,a\n1,2\nb,2\n", "not a number\n4:1: x"},
		{".xyz", "3\n\nH 0 0 0\n", "truncated"}, {".xyz", "1\n\nH 0 0 0\nH 1 1 1\n", "4:1: a frame starts"},
		{".xyz", "1\nProperties=pos:R:2\n0 0\n", "3 columns"}, {".xyz", "1\nProperties=pos:R:3:mass\n0 0 0\n", "name:type:count"},
		{".xyz", "1\nProperties=pos:R:3\n0 0 0 0\n", "3:1: this row has 4"}, {".xyz", "1\n\nH 0 x 0\n", "not a number"},
		{".xyz", "1\n\n0.5 1 2 0.1\n", "3:1: \"0.5\" is where the species"}, {".xyz", "0.5 1 2\n", "add a header"}, {".csv", "x,y,qx\n1,2,3\n", "qw"},
		{".xyz", "1\nProperties=pos:R:3:color:R:3\n0 0 0 255 128 0\n", "from 0 to 1"},
	} {
		if got, err := summary(c[1], c[0], -1); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q gives %q, %v; want %q", c[1], got, err, c[2])
		}
	}
	if _, err := summary(cleanXYZ, ".xyz", 1); err == nil || !strings.Contains(err.Error(), "no frame 1") {
		t.Errorf("a frame too far gives %v", err)
	}
}

func TestMisspeltColumnIsNoted(t *testing.T) {
	for heading, want := range map[string]string{"raduis": "radius", "Z coord": "z", "Size (mm)": "radius", "weight": "mass"} {
		table, err := Read([]byte("x,y,"+heading+",notes\n1,2,3,4\n"), ".csv", 0)
		if err != nil || len(table.Notes) != 1 || !strings.Contains(table.Notes[0].Message, "did you mean "+want+"?") {
			t.Errorf("%s: %+v, %v", heading, table, err)
		}
	}
}

func TestUnreadXYZColumnsAreNoted(t *testing.T) {
	for source, want := range map[string]string{
		"1\n\nC 1 2 3 0.2\n": "after x y z", "1\nProperties=pos:R:3:raduis:R:1\n1 2 3 0.2\n": "did you mean radius?",
		"1\n\nC 1 2 3\n": "", "1\nProperties=species:S:1:pos:R:3:id:I:1:forces:R:3:tags:I:1:Z:I:1\nC 1 2 3 1 0 0 0 1 6\n": "",
	} {
		table, err := Read([]byte(source), ".xyz", 0)
		if err != nil || len(table.Notes) != min(len(want), 1) || want != "" && !strings.Contains(table.Notes[0].Message, want) {
			t.Errorf("%q gives %+v, %v", source, table, err)
		}
	}
}

func TestTimeThatHidesBodiesIsNoted(t *testing.T) {
	for source, notes := range map[string]int{
		"x,y,T\n0,0,290\n1,0,300\n": 1, "name,x,y,t\na,0,0,1\nb,1,0,1\nc,2,0,2\n": 1,
		"name,x,y,t\na,0,0,1\na,1,0,2\n": 0, "x,y,t\n0,0,1\n1,0,1\n0,1,2\n1,1,2\n": 0, "x,y,t\n0,0,1\n": 0, "x,y,t\n": 0,
	} {
		if table, err := Read([]byte(source), ".csv", -1); err != nil || len(table.Notes) != notes {
			t.Errorf("%q gives %+v, %v", source, table, err)
		}
	}
}

func fuzz(f *testing.F, extension string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if _, err := summary(source, extension, -1); err != nil && err.Error() == "" {
			t.Error("an error says nothing")
		}
	})
}

func FuzzCSV(f *testing.F) {
	fuzz(f, ".csv", cleanCSV, "t;x (cm);y\ns;m;m\n0;1,5;1.234,5\n1;\"2 cm\";'-1\n")
}
func FuzzXYZ(f *testing.F) {
	fuzz(f, ".xyz", cleanXYZ, "1\nProperties=pos:R:3:color:R:3\n0 0 0 1 1 1\n")
}
