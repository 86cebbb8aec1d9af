// Package desktop makes a program of the terminal behave when it is started from the desktop.
//
// On Windows carom is a console program, since a shell waits for no other kind, and a script would
// go on to read results that are not yet written. The price is that a double click brings a console.
package desktop
