# Draws speed.svg from the first table of performance.md, in this folder.
# SPDX-License-Identifier: GPL-3.0-or-later

cell(row, i) = word(system("grep -m 3 '^|' performance.md | tr -d '|' | sed -n " . row . "p"), i)
programs = words(system("grep -m 1 '^|' performance.md | tr -d '|'"))
speed(i) = real(cell(3, int(i)))

set terminal svg size 720,300 font "sans-serif,13" background "white" noenhanced
set output "speed.svg"
set title "Speed over gcc -O2 on a modelled MIPS 24K, for programs that tailor was not tuned on"
set border 3
set xtics nomirror scale 0
set ytics nomirror 0.1 format "%.1fx"
set yrange [0.95:1.32]
set xrange [0.4:programs + 0.6]
set arrow from graph 0, first 1 to graph 1, first 1 nohead
set style fill solid noborder
unset key
plot sample [i=1:programs:1] "+" using 1:(1):($1 - 0.35):($1 + 0.35):(1):(speed($1)):xtic(cell(1, int($1))) \
       with boxxyerror linecolor "#3a76b5", \
     [i=1:programs:1] "+" using 1:(speed($1)):(sprintf("%.3f", speed($1))) with labels offset 0,0.8
