// A shadow map keeps only depth.
void main() {}
