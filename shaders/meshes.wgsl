// egui's triangles, with the least work a pixel: one unfiltered texel. Its glyphs lie on whole
// pixels, so they need no more.

@group(0) @binding(0) var image: texture_2d<f32>;
// From points to clip space.
@group(1) @binding(0) var<uniform> scale: vec4<f32>;

struct Corner {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) colour: vec4<f32>,
}

@vertex
fn place(@location(0) point: vec2<f32>, @location(1) uv: vec2<f32>, @location(2) colour: vec4<f32>) -> Corner {
    return Corner(vec4(point * scale.xy + vec2(-1.0, 1.0), 0.0, 1.0), uv, colour);
}

@fragment
fn shade(in: Corner) -> @location(0) vec4<f32> {
    return in.colour * textureLoad(image, vec2<i32>(fract(in.uv) * vec2<f32>(textureDimensions(image))), 0);
}
