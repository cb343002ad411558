package explain

import (
	"fmt"
	"slices"
	"strings"
)

// SVGPrefix starts every result of RenderSVG.
const SVGPrefix = `<svg class="bfs-explain" xmlns="http://www.w3.org/2000/svg"`

// Sizes in pixels, and colours. The diagram has an opaque background, so it is legible on a page of any colour.
const (
	tileSize, marginLeft, marginTop, marginBottom = 40, 36, 60, 36

	backgroundColour = "#fbfaf7"
	textColour       = "#17202a"
	captionColour    = "#56616c"
	obstacleColour   = "#39424c"
	routeColour      = "#c2410c"
)

// A tile is one cell or square.
type tile struct {
	isWall, hasPiece, isVisited bool
	distance                    int
	marker, annotation          string // S, G or T; a route count in small print
}

// A diagram is a board shaded by distance, with a route on top.
type diagram struct {
	title, legend           string
	columnCount, firstIndex int // firstIndex is the number of the top row and the left column
	tiles                   []tile
	maxDistance             int
	route                   []int // indexes into tiles
	out                     strings.Builder
}

func (d *diagram) tileCentre(i int) (x, y int) {
	return marginLeft + i%d.columnCount*tileSize + tileSize/2, marginTop + i/d.columnCount*tileSize + tileSize/2
}

func (d *diagram) renderSVG() string {
	rowCount := len(d.tiles) / d.columnCount
	width := marginLeft + max(d.columnCount*tileSize, 7*len(d.legend), 9*len(d.title)) + marginLeft/2
	height := marginTop + rowCount*tileSize + marginBottom
	fmt.Fprintf(&d.out,
		`%s width="%d" height="%d" viewBox="0 0 %[2]d %[3]d" font-family="sans-serif" text-anchor="middle" `+
			`role="img">`+"\n", SVGPrefix, width, height)
	fmt.Fprintf(&d.out, "<title>%s</title>\n"+`<rect width="%d" height="%d" rx="8" fill="%s"/>`+"\n",
		d.title, width, height, backgroundColour)
	d.drawText(width/2, 26, 16, textColour, d.title)
	d.drawText(width/2, height-13, 12, captionColour, d.legend)
	for column := range d.columnCount {
		d.drawText(marginLeft+column*tileSize+tileSize/2, marginTop-8, 11, captionColour,
			fmt.Sprint(d.firstIndex+column))
	}
	for row := range rowCount {
		d.drawText(marginLeft/2+2, marginTop+row*tileSize+tileSize/2+4, 11, captionColour,
			fmt.Sprint(d.firstIndex+row))
	}
	for i := range d.tiles {
		d.drawTile(i)
	}
	d.drawRoute()
	for i := range d.tiles {
		d.drawLabel(i)
	}
	return d.out.String() + "</svg>\n"
}

// drawTile draws d.tiles[i]. A visited tile ranges from pale yellow at distance 0 to blue at d.maxDistance.
func (d *diagram) drawTile(i int) {
	fill := "#e4e4e4"
	if t := d.tiles[i]; t.isWall {
		fill = obstacleColour
	} else if t.isVisited {
		interpolate := func(from, to int) int { return from + (to-from)*t.distance/max(1, d.maxDistance) }
		fill = fmt.Sprintf("#%02x%02x%02x", interpolate(0xff, 0x62), interpolate(0xf6, 0xa8), interpolate(0xc8, 0xe0))
	}
	x, y := d.tileCentre(i)
	fmt.Fprintf(&d.out, `<rect x="%d" y="%d" width="%d" height="%[3]d" rx="3" fill="%s"/>`+"\n",
		x-tileSize/2+1, y-tileSize/2+1, tileSize-2, fill)
}

func (d *diagram) drawRoute() {
	var points []string
	for _, i := range d.route {
		x, y := d.tileCentre(i)
		points = append(points, fmt.Sprint(x, ",", y))
	}
	fmt.Fprintf(&d.out, `<polyline points="%s" fill="none" stroke="%s" stroke-width="4"/>`+"\n",
		strings.Join(points, " "), routeColour)
}

func (d *diagram) drawLabel(i int) {
	t := d.tiles[i]
	x, y := d.tileCentre(i)
	label, colour := t.marker, textColour
	if label == "" && t.isVisited {
		label = fmt.Sprint(t.distance)
	}
	switch {
	case slices.Contains(d.route, i):
		d.drawCircle(x, y, routeColour)
		colour = "#fff"
	case t.hasPiece:
		d.drawCircle(x, y, obstacleColour)
		colour = "#fff"
	}
	d.drawText(x, y+5, 14, colour, label)
	if t.annotation != "" {
		fmt.Fprintf(&d.out, `<text x="%d" y="%d" font-size="9" fill="%s" text-anchor="end">%s</text>`+"\n",
			x+tileSize/2-2, y+tileSize/2-3, textColour, t.annotation)
	}
}

func (d *diagram) drawCircle(x, y int, colour string) {
	fmt.Fprintf(&d.out, `<circle cx="%d" cy="%d" r="12" fill="%s"/>`+"\n", x, y, colour)
}

// drawText draws text centred on x. It does not escape text, which must never come from the user's input.
func (d *diagram) drawText(x, y, fontSize int, colour, text string) {
	if text != "" {
		fmt.Fprintf(&d.out, `<text x="%d" y="%d" font-size="%d" fill="%s">%s</text>`+"\n", x, y, fontSize, colour, text)
	}
}
