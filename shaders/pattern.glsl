#if TRUCHET || NOISE
// A number from 0 to 1 for each tile. The tiles repeat every `period`, to close a seam.
float random(vec2 tile, vec2 period) {
    uvec2 wrapped = uvec2(mod(tile + 0.5, period));
    uint bits = wrapped.x * 0x9e3779b1u + wrapped.y * 0x85ebca77u + 1u;
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 12)) * 0x297a2d39u;
    return float(bits >> 16) / 65536.0;
}

#endif
#if CHECKER || BRICKS
// The mean, over a pixel `width` wide, of a wave that is 1 for the first `duty` of each unit and then 0.
float stripes(float x, float duty, float width) {
    vec2 ends = x + vec2(-0.5, 0.5) * width;
    vec2 integral = (floor(ends) - floor(x)) * duty + min(fract(ends), duty);
    return (integral.y - integral.x) / width;
}

#endif
#if NOISE
// The noise at a tile's corner. Along a seam it is symmetric, so that it closes after a half twist too.
float knot(vec2 corner, vec2 period) {
    vec2 folded = abs(corner - 0.5 * period * round(2.0 * corner / period));
    return random(mix(corner, folded, lessThan(mod(corner + 0.5, period).yx, vec2(1.0))), period);
}

float value_noise(vec2 p, vec2 period) {
    vec2 tile = floor(p), f = smoothstep(0.0, 1.0, p - tile);
    float low = mix(knot(tile, period), knot(tile + vec2(1.0, 0.0), period), f.x);
    float high = mix(knot(tile + vec2(0.0, 1.0), period), knot(tile + 1.0, period), f.x);
    return mix(low, high, f.y);
}

#endif
// The second colour's share of the pixel at `p`, which is measured in tiles.
float pattern(vec2 p) {
#if !GRADIENT
    vec2 width = sqrt(dFdx(p) * dFdx(p) + dFdy(p) * dFdy(p)) + 1e-3;
#endif
#if CHECKER
    float across = stripes(0.5 * p.x, 0.5, 0.5 * width.x), along = stripes(0.5 * p.y, 0.5, 0.5 * width.y);
    return across + along - 2.0 * across * along;
#endif
#if BRICKS
    // A brick is two tiles long, and every other course is moved along by one.
    float course = p.y + 0.06;
    float bed = stripes(course, 0.12, width.y);
    float joint = stripes(0.5 * (p.x + floor(course)) + 0.03, 0.06, 0.5 * width.x);
    return bed + joint - bed * joint;
#endif
#if TRUCHET
    // Two quarter circles join the middles of a tile's sides, one way or the other (Smith 1987).
    vec2 f = fract(p);
    if (random(floor(p), tiles) < 0.5) f.x = 1.0 - f.x;
    float gap = abs(min(length(f), length(1.0 - f)) - 0.5);
    float blur = max(width.x, width.y);
    return mix(clamp((0.12 - gap) / blur + 0.5, 0.0, 1.0), 0.377, smoothstep(0.2, 0.7, blur));
#endif
#if NOISE
    float sum = 0.5;
    for (float octave = 1.0; octave < 9.0; octave *= 2.0) {
        float resolved = 1.0 - smoothstep(0.4, 1.0, octave * max(width.x, width.y));
        sum += resolved * (value_noise(p * octave, tiles * octave) - 0.5) / octave;
    }
    return clamp(sum, 0.0, 1.0);
#endif
#if GRADIENT
    float t = clamp(p.y / tiles.y, 0.0, 1.0);
    return mix(t, smoothstep(0.0, 1.0, 1.0 - abs(2.0 * t - 1.0)), gradient_returns);
#endif
}

