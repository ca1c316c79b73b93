#!/usr/bin/env bash
# Draws latency.svg with gnuplot: make bench SCENARIOS=rooms | docs/images/latency.sh
set -euo pipefail
report=$(cat)
points() { sed -nE "s/^ *$1, ([0-9]+) rooms .*$2 ([0-9.]+) ms.*/\1 \2/p" <<<"$report"; echo e; }

gnuplot <<END
set terminal svg size 680,360 font "sans-serif,13" background "white"
set output "$(dirname "$0")/latency.svg"
set logscale y
set grid
set key top left
set xlabel "Rooms, each with three sockets and a press a second"
set ylabel "p99, ms"
set style data linespoints
plot "-" title "a stored action" lw 2 pt 5 lc "#d55e00", "-" title "a key" lw 2 pt 7 lc "#0072b2", "-" title "the bare relay" lw 2 pt 9 lc "#777777"
$(points rollroom "action p99")
$(points rollroom "ms, p99")
$(points relay "ms, p99")
END
