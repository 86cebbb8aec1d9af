package glcontext

import (
	"errors"
	"os"
	"strings"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
	"github.com/go-gl/gl/v4.1-core/gl"
)

const advice = "Update the graphics driver, or install Mesa, which needs no GPU: on Debian and Ubuntu, libegl1 and libgl1-mesa-dri"

// Values from the EGL 1.5 specification and its platform extensions.
const (
	eglNone                = 0x3038
	eglExtensions          = 0x3055
	eglOpenGLAPI           = 0x30a2
	eglContextMajorVersion = 0x3098
	eglContextMinorVersion = 0x30fb
	eglContextProfileMask  = 0x30fd
	eglCoreProfileBit      = 1
	eglPlatformDevice      = 0x313f
	eglPlatformSurfaceless = 0x31dd
)

// egl is the library, loaded at run time so that the program starts without it.
type egl struct {
	procAddress    func(name string) unsafe.Pointer
	display        func(platform uint32, native uintptr, attributes *int) uintptr
	initialize     func(display uintptr, major, minor *int32) bool
	bindAPI        func(api uint32) bool
	createContext  func(display, config, share uintptr, attributes *int32) uintptr
	makeCurrent    func(display, draw, read, context uintptr) bool
	destroyContext func(display, context uintptr) bool
}

var loadEGL = sync.OnceValues(func() (*egl, error) {
	library, err := purego.Dlopen("libEGL.so.1", purego.RTLD_NOW|purego.RTLD_GLOBAL)
	if err != nil {
		return nil, errors.New("libEGL.so.1 is not installed")
	}
	e := new(egl)
	for name, function := range map[string]any{
		"eglGetProcAddress": &e.procAddress, "eglGetPlatformDisplay": &e.display, "eglInitialize": &e.initialize,
		"eglBindAPI": &e.bindAPI, "eglCreateContext": &e.createContext, "eglMakeCurrent": &e.makeCurrent,
		"eglDestroyContext": &e.destroyContext,
	} {
		address, err := purego.Dlsym(library, name)
		if err != nil {
			return nil, errors.New("libEGL is older than version 1.5")
		}
		purego.RegisterFunc(function, address)
	}
	return e, nil
})

func hasDisplay() bool { return os.Getenv("DISPLAY") != "" }

// openEGL tries each GPU, and then whatever Mesa offers.
func openEGL() (destroy func(), err error) {
	e, err := loadEGL()
	if err != nil {
		return nil, err
	}
	for _, device := range e.gpus() {
		if destroy, err := e.open(eglPlatformDevice, device); err == nil {
			return destroy, nil
		}
	}
	return e.open(eglPlatformSurfaceless, 0)
}

func (e *egl) gpus() (gpus []uintptr) {
	list, describe := e.procAddress("eglQueryDevicesEXT"), e.procAddress("eglQueryDeviceStringEXT")
	if list == nil || describe == nil || os.Getenv("LIBGL_ALWAYS_SOFTWARE") != "" {
		return nil
	}
	var queryDevices func(room int32, devices *uintptr, count *int32) bool
	var queryString func(device uintptr, name int32) string
	purego.RegisterFunc(&queryDevices, uintptr(list))
	purego.RegisterFunc(&queryString, uintptr(describe))
	var devices [16]uintptr
	var count int32
	if !queryDevices(int32(len(devices)), &devices[0], &count) {
		return nil
	}
	for _, device := range devices[:count] {
		if !strings.Contains(queryString(device, eglExtensions), "EGL_MESA_device_software") {
			gpus = append(gpus, device)
		}
	}
	return gpus
}

func (e *egl) open(platform uint32, device uintptr) (destroy func(), err error) {
	display := e.display(platform, device, nil)
	if display == 0 || !e.initialize(display, nil, nil) || !e.bindAPI(eglOpenGLAPI) {
		return nil, errors.New("EGL has no driver")
	}
	attributes := []int32{
		eglContextMajorVersion, 4, eglContextMinorVersion, 1, eglContextProfileMask, eglCoreProfileBit, eglNone,
	}
	context := e.createContext(display, 0, 0, &attributes[0])
	if context == 0 {
		return nil, errors.New("the driver offers only an older version")
	}
	destroy = func() {
		e.makeCurrent(display, 0, 0, 0)
		e.destroyContext(display, context)
	}
	if !e.makeCurrent(display, 0, 0, context) || gl.InitWithProcAddrFunc(e.procAddress) != nil {
		destroy()
		return nil, errors.New("the driver cannot draw without a window")
	}
	return destroy, nil
}
