// An array is kept in a texture, in rows of 4096.
ivec2 texel_of(int index) {
    return ivec2(index & 4095, index >> 12);
}

