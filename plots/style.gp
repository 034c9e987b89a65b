# What every chart shares: the page, the palette and the axes. It reads the settings above it.
# Lengths are in pixels of the SVG; the PNG has twice as many, and the PDF has 96 to the inch.

set encoding utf8
width = margin_left + plot_width + margin_right
height = margin_top + plot_height + margin_bottom
if (format eq "svg") {
    set terminal svg size width, height noenhanced font "sans-serif,12" background "white"
    marker = 0.7; key_spacing = 1; tick_lift = 0.3
}
if (format eq "png") {
    set terminal pngcairo size 2 * width, 2 * height noenhanced font "Sans,12" \
        fontscale 1.5 linewidth 2 dashlength 0.6 background "white"
    marker = 2; key_spacing = 1.45; tick_lift = 0
}
if (format eq "pdf") {
    set terminal pdfcairo size width / 96.0 in, height / 96.0 in noenhanced font "Sans,12" \
        fontscale 0.5625 linewidth 1.4 background "white"
    marker = 0.7; key_spacing = 1.45; tick_lift = 0
}
if (output_file ne "") { set output output_file }

from_left(pixels) = 1.0 * pixels / width
from_top(pixels) = 1 - 1.0 * pixels / height
set lmargin at screen from_left(margin_left)
set rmargin at screen from_left(margin_left + plot_width)
set tmargin at screen from_top(margin_top)
set bmargin at screen from_top(margin_top + plot_height)

# Okabe and Ito's palette, which colour-blind readers can tell apart. Its yellow is too faint for a
# line, so Paul Tol's wine stands in for it. A negative place is grey.
array palette[8] = [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x882255, 0x000000]
colour(place) = place < 0 ? 0xc4c4c4 : palette[int(place) % 8 + 1]
ink = 0x222222

set border 3 back linecolor rgb "#555555" linewidth 1
set tics out nomirror scale 0.6, 0.3 textcolor rgb ink
set style line 100 linecolor rgb "#e4e4e4" linewidth 1 dashtype solid

set label title_text at screen from_left(title_left), from_top(17) left font ",14" textcolor rgb ink
set label x_label at screen from_left(margin_left + plot_width / 2), from_top(height - 15) \
    center textcolor rgb ink
set label y_label at screen from_left(14), from_top(margin_top + plot_height / 2) \
    center rotate by 90 textcolor rgb ink

if (x_log) { set logscale x }
if (y_log) { set logscale y }
set xrange [x_from:x_to]
set yrange [y_from:y_to]
set xtics offset 0, tick_lift
set xtics ()
set ytics ()
do for [i = 1:x_tick_count] { set xtics add (x_tick_text[i] x_tick[i]) }
do for [i = 1:y_tick_count] { set ytics add (y_tick_text[i] y_tick[i]) }

set label legend_title at screen from_left(margin_left + plot_width + 22), from_top(margin_top + 6) \
    left textcolor rgb "#666666"
set key at screen from_left(margin_left + plot_width + 14), \
    from_top(margin_top + (legend_title eq "" ? 0 : 18)) \
    left top Left reverse samplen 2 spacing key_spacing textcolor rgb ink noautotitle

# Small text inside the plot. Its side is -1 if it ends at its place, 0 if centred, 1 if it starts.
do for [i = 1:note_count] {
    set label 100 + i note_text[i] at screen from_left(margin_left + note_x[i]), \
        from_top(margin_top + plot_height - note_y[i]) center front font ",10" textcolor rgb ink
    if (note_side[i] < 0) { set label 100 + i right }
    if (note_side[i] > 0) { set label 100 + i left }
}

# Lines from points to notes that stand off. Each has four numbers: x and y at both ends.
do for [i = 1:leader_count] {
    set arrow 100 + i from screen from_left(margin_left + leader[4 * i - 3]), \
        from_top(margin_top + plot_height - leader[4 * i - 2]) \
        to screen from_left(margin_left + leader[4 * i - 1]), \
        from_top(margin_top + plot_height - leader[4 * i]) nohead front linecolor rgb ink linewidth 0.7
}
