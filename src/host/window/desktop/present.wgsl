// Shows the canvas in a rectangle of the window, by the same arithmetic as `Viewport`.

@group(0) @binding(0) var canvas: texture_2d<f32>;
// Left, top, width and height.
@group(0) @binding(1) var<uniform> picture: vec4<i32>;

// One triangle that covers the window.
@vertex
fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4<f32> {
    return vec4<f32>(f32(i & 1u) * 4.0 - 1.0, f32(i & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment
fn shade(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let at = vec2<i32>(position.xy) - picture.xy;
    if any(at < vec2<i32>(0)) || any(at >= picture.zw) {
        return vec4<f32>(0.0, 0.0, 0.0, 1.0);
    }
    let source = (2 * at + 1) * vec2<i32>(textureDimensions(canvas)) / (2 * picture.zw);
    return vec4<f32>(textureLoad(canvas, source, 0).rgb, 1.0);
}
