# Turns the output of `./run bench --all-sizes` into the tables of docs/performance.md, on standard
# output, and its chart, in the file that `-v chart=FILE` names.
BEGIN {
    FS = " *\\| *"
    MAIN = "1920x1080"
    size_count = split("320x180 1237x701 3840x2160", sizes, " ")
    LEFT = 340; PER_DOUBLING = 64; ROW = 17; LEAST = 0.5; MOST = 8
}

$3 ~ /^[0-9]+x[0-9]+$/ {
    milliseconds[$2, $3] = $4
    floors[$2, $3] = $5
    speedup[$2, $3] = $7
    if ($3 == MAIN) {
        jobs[++job_count] = $2
        peers[$2] = $6
        notes[$2] = $8
    }
}

function print_main(i, job) {
    print "| Job | ms | Floors | Peers, ms | Speed-up | Note |\n|---|--:|--:|---|--:|---|"
    for (i = 1; job = jobs[i]; i++)
        printf "| %s | %s | %s | %s | %s | %s |\n", job, milliseconds[job, MAIN], floors[job, MAIN],
            peers[job], speedup[job, MAIN], notes[job]
}

function print_others(i, s, job, line, size) {
    print "\n| Job | 320x180 | 1237x701 | 3840x2160 | 4K per pixel |\n|---|--:|--:|--:|--:|"
    for (i = 1; job = jobs[i]; i++) {
        line = "| " job
        for (s = 1; s <= size_count; s++) {
            size = sizes[s]
            line = line " | " milliseconds[job, size] " / " floors[job, size]
            if (speedup[job, size] != "")
                line = line " / " speedup[job, size]
        }
        if (milliseconds[job, size] != "")
            printf "%s | %.2f |\n", line, milliseconds[job, size] / milliseconds[job, MAIN] / 4
    }
}

function x_of(ratio) {
    ratio = ratio < LEAST ? LEAST : ratio > MOST ? MOST : ratio
    return LEFT + PER_DOUBLING * log(ratio / LEAST) / log(2)
}

function text(x, y, anchor, words) {
    return sprintf("<text x='%d' y='%d' text-anchor='%s'>%s</text>\n", x, y, anchor, words)
}

function draw_chart(i, job, ratio, x, y, bars, grid) {
    y = 50
    for (i = 1; job = jobs[i]; i++) {
        if ((ratio = speedup[job, MAIN]) == "")
            continue
        x = x_of(ratio)
        bars = bars text(LEFT - 10, y + 10, "end", job) \
            sprintf("<rect x='%.1f' y='%d' width='%.1f' height='12' fill='%s'/>\n",
                    ratio < 1 ? x : x_of(1), y, ratio < 1 ? x_of(1) - x : x - x_of(1),
                    ratio < 1 ? "#778" : "#e09a10") \
            text((ratio < 1 ? x_of(1) : x) + 5, y + 10, "start", ratio)
        y += ROW
    }
    for (ratio = LEAST; ratio <= MOST; ratio *= 2)
        grid = grid sprintf("<path d='M%d 44V%d' stroke='#ccc'/>\n", x_of(ratio), y) \
            text(x_of(ratio), 38, "middle", ratio)
    printf "<svg xmlns='http://www.w3.org/2000/svg' width='650' height='%d' %s>\n%s%s%s%s</svg>\n",
        y + 10, "font-family='sans-serif' font-size='12'",
        "<rect width='100%' height='100%' fill='#fff'/>\n",
        text(x_of(2), 18, "middle", "Times as fast as the fastest peer, at 1080p"), grid, bars > chart
}

END {
    print_main()
    print_others()
    draw_chart()
}
