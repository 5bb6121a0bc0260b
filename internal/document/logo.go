package document

import (
	"bytes"
	"image"
	_ "image/gif"  // a format of logos
	_ "image/jpeg" // a format of logos
	"image/png"

	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp" // a format of logos

	"precedent/internal/fault"
	"precedent/internal/words"
)

// The limits of an uploaded logo.
const (
	MaxLogoBytes  = 10 << 20
	MaxLogoPixels = 25_000_000
	MaxLogoSide   = 20_000 // pixels; scaling takes memory for each row and column
)

// ReadLogo turns a picture into the one kind of PNG that documents embed: 8 bits a channel,
// not interlaced, and no larger than a printer can use.
func ReadLogo(file []byte) ([]byte, error) {
	const widest, tallest = 1200.0, 400.0
	if len(file) > MaxLogoBytes {
		return nil, fault.New(fault.TooLarge, "A logo may have at most %s.", words.SizeLimit(MaxLogoBytes))
	}
	unreadable := fault.New(fault.Invalid, "That file cannot be read as a picture. Use PNG, JPEG, GIF or WebP; export an SVG or PDF as PNG first.")
	size, _, err := image.DecodeConfig(bytes.NewReader(file))
	if err != nil || size.Width == 0 || size.Height == 0 {
		return nil, unreadable
	}
	if float64(size.Width)*float64(size.Height) > MaxLogoPixels || max(size.Width, size.Height) > MaxLogoSide {
		return nil, fault.New(fault.TooLarge, "A logo may have at most %d million pixels, and %s on a side.",
			MaxLogoPixels/1_000_000, words.Number(MaxLogoSide))
	}
	picture, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, unreadable
	}
	width, height := float64(size.Width), float64(size.Height)
	scale := min(widest/width, tallest/height, 1)
	logo := image.NewNRGBA(image.Rect(0, 0, max(int(width*scale), 1), max(int(height*scale), 1)))
	draw.BiLinear.Scale(logo, logo.Bounds(), picture, picture.Bounds(), draw.Src, nil)
	var out bytes.Buffer
	err = png.Encode(&out, logo)
	return out.Bytes(), err
}
