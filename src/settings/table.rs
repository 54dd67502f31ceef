//! The one table of settings. Attributes, links, controls and the reference page all come from it.
//!
//! Names, choices and defaults are part of what people have published: add to them, never change them.

use super::setting::Kind::*;
use super::setting::{Group, Scale, Setting};
use super::{Key, Settings};

/// Declares `TABLE`, and a constant of `Key` for each of its rows.
macro_rules! table {
    ($($group:ident { $($key:ident = $setting:expr;)* })*) => {
        pub(super) static TABLE: &[Setting] = &[$($($setting.in_group(Group::$group),)*)*];
        table!(@keys 0, $($($key)*)*);
    };
    (@keys $row:expr, $key:ident $($rest:ident)*) => {
        impl Key {
            pub const $key: Key = Key { row: $row, light: 0 };
        }
        table!(@keys Key::$key.row + 1, $($rest)*);
    };
    (@keys $row:expr,) => {};
}

const SHARE: Scale = Scale::new(0.0, 1.0, 0.01, "");
const STEPS: Scale = Scale::count(2048.0, "cells");

table! {
    Surface {
        SURFACE = Setting::new("surface", "Surface", GalleryName, "torus").prominent()
            .help("A gallery entry: a formula with its ranges and view.");
        FORMULA = Setting::new("formula", "Formula", Formula, "").prominent()
            .help("Definitions of x, y and z. A named number gets a slider, and time is the clock.");
        NUMBERS = Setting::new("numbers", "Named numbers", Formula, "").prominent().when(is_parametric)
            .help("New values for the formula's named numbers, as in R = 3; r = 0.5.");
        U_RANGE = Setting::new("u-range", "Range of u", Formula, "auto").when(is_parametric)
            .help("Two expressions, as in 0, 2pi. They may use the named numbers.");
        V_RANGE = Setting::new("v-range", "Range of v", Formula, "auto").when(is_parametric)
            .help("Two expressions, as in -pi/2, pi/2. They may use the named numbers.");
        PARAMETERS = Setting::new("parameters", "Parameters", Formula, "auto").when(is_parametric)
            .help("The two names that take the roles of u and v, as in r theta.");
    }
    Mesh {
        U_STEPS = Setting::new("u-steps", "U steps", Number(STEPS), "64").prominent().when(is_parametric)
            .help("Cells along u. Each cell is two triangles.");
        V_STEPS = Setting::new("v-steps", "V steps", Number(STEPS), "64").prominent().when(is_parametric)
            .help("Cells along v.");
        SUBDIVISIONS = Setting::new("subdivisions", "Subdivisions", Number(Scale::count(128.0, "")), "3")
            .prominent().when(|s, _| !s.is_parametric() && s.text(Key::SURFACE) == "geosphere")
            .help("The parts that each edge of the geosphere's icosahedron is cut into.");
        SHOW = Setting::new("show", "Show", SomeOf(&[
            ("surface", "Surface"), ("wireframe", "Wireframe"), ("curves", "U and V curves"),
            ("face-normals", "Face normals"), ("vertex-normals", "Vertex normals"), ("lights", "Lights"), ("axes", "Axes"),
        ]), "surface lights")
            .help("What is drawn. Face normals are green and vertex normals red.");
    }
    Normals {
        NORMALS = Setting::new("normals", "Normals", OneOf(&[
            ("exact", "Exact"), ("average", "Facet average"), ("area", "Area-weighted"),
            ("angle", "Angle-weighted"), ("max", "Max's weights"), ("face", "Face"),
        ]), "exact").prominent()
            .help("From the formula's derivatives, from the triangles round each vertex, or from each triangle alone.");
        CREASE = Setting::new("crease", "Crease", Number(Scale::new(0.0, 180.0, 1.0, "°")), "180")
            .prominent().when(|s, _| !s.is_parametric())
            .help("On a polyhedron, faces that meet more sharply than this are not averaged.");
    }
    Shading {
        SHADING = Setting::new("shading", "Shading", OneOf(&[("flat", "Flat"), ("gouraud", "Gouraud"), ("phong", "Phong")]), "phong")
            .prominent()
            .help("Where light is computed: once a triangle, at each vertex, or at each pixel.");
        MODEL = Setting::new("model", "Highlight", OneOf(&[("phong", "Phong"), ("blinn-phong", "Blinn-Phong")]), "phong")
            .prominent()
            .help("Phong's highlight uses R·V, and Blinn's uses N·H.");
        VIEWER = Setting::new("viewer", "Viewer", OneOf(&[("local", "Local"), ("distant", "Distant")]), "local")
            .help("V points to the camera, or is (0, 0, 1) in eye space everywhere.");
        VIEW = Setting::new("view", "View", OneOf(&[
            ("lit", "All terms"), ("ambient", "Ambient alone"), ("diffuse", "Diffuse alone"), ("specular", "Specular alone"),
            ("normals", "Normals as colour"), ("normal-error", "Normal error"), ("depth", "Depth"),
        ]), "lit")
            .help("The whole equation, one term of it, or what it is computed from.");
        GAMMA = Setting::new("gamma", "Gamma", OneOf(&[("none", "None"), ("srgb", "sRGB")]), "none")
            .help("Send the sum to the screen as it is, or decode colours, light them linearly and encode the result.");
    }
    Lights {
        LIGHT = Setting::new("lightN", "Type", OneOf(&[
            ("off", "Off"), ("point", "Point"), ("directional", "Directional"), ("spot", "Spot"), ("headlight", "Headlight"),
        ]), "point").later_lights("off")
            .help("A headlight is a point light at the eye.");
        LIGHT_POSITION = Setting::new("lightN-position", "Position", Position, "auto").when(has_place)
            .help("Where the light is at time 0. For a directional light, the direction towards it.");
        LIGHT_ORBIT = Setting::new("lightN-orbit", "Orbit speed", Number(Scale::new(-3600.0, 3600.0, 1.0, "°/s").slider(-180.0, 180.0)), "30")
            .later_lights("0").when(has_place)
            .help("Round the vertical through the surface's centre, counter-clockwise from above.");
        LIGHT_DIFFUSE = Setting::new("lightN-diffuse", "Diffuse", Color, "1 1 1").when(is_on)
            .help("The light's colour in the diffuse term, i_d.");
        LIGHT_SPECULAR = Setting::new("lightN-specular", "Specular", Color, "1 1 1").when(is_on)
            .help("The light's colour in the highlight, i_s.");
        LIGHT_ATTENUATION = Setting::new("lightN-attenuation", "Attenuation", Attenuation, "1 0 0")
            .when(|s, key| !matches!(light_type(s, key), "off" | "directional"))
            .help("k₀ k₁ k₂: at distance d the light is divided by k₀ + k₁d + k₂d².");
        LIGHT_AIM = Setting::new("lightN-aim", "Aim", Position, "auto").when(is_spot)
            .help("The point that a spot shines at; auto is the surface's centre.");
        LIGHT_CUTOFF = Setting::new("lightN-cutoff", "Cutoff", Number(Scale::new(0.0, 90.0, 0.5, "°")), "25").when(is_spot)
            .help("Half the angle of a spot's cone.");
        LIGHT_EXPONENT = Setting::new("lightN-exponent", "Fall-off", Number(Scale::new(0.0, 10_000.0, 1.0, "").slider(0.0, 128.0)), "8")
            .when(is_spot)
            .help("Inside the cone, a spot's light is multiplied by cos(angle) to this power.");
        AMBIENT_LIGHT = Setting::new("ambient-light", "Ambient light", Color, "0.4 0.4 0.4")
            .help("Light that reaches every point alike, i_a.");
        SHADOWS = Setting::new("shadows", "Shadows", Switch, "false")
            .help("The surface shadows itself from the first light. The classical equation has no shadows.");
    }
    Material {
        AMBIENT = Setting::new("ambient", "Ambient", Color, "0.75 0.45 0.55")
            .help("The share of ambient light that is reflected, k_a.");
        DIFFUSE = Setting::new("diffuse", "Diffuse", Color, "0.7 0.46 0.18")
            .help("The share of each light that is scattered evenly, k_d.");
        SPECULAR = Setting::new("specular", "Specular", Color, "0.6 0.6 0.6")
            .help("The share of each light that goes into the highlight, k_s.");
        SHININESS = Setting::new("shininess", "Shininess", Number(Scale::new(0.0, 10_000.0, 1.0, "").slider(1.0, 512.0).logarithmic()), "32")
            .help("The highlight's exponent, α. A larger one gives a smaller highlight.");
        PATTERN = Setting::new("pattern", "Pattern", OneOf(&[
            ("none", "None"), ("checker", "Checker"), ("bricks", "Bricks"),
            ("truchet", "Truchet tiles"), ("noise", "Noise"), ("gradient", "Gradient"),
        ]), "none")
            .help("Mixes a second colour into the ambient and diffuse colours, over u and v.");
        PATTERN_SCALE = Setting::new("pattern-scale", "Pattern scale", Number(Scale::new(1.0, 256.0, 1.0, "tiles").logarithmic()), "16")
            .when(has_pattern)
            .help("The tiles along each side of a square surface. Any other gets about as many in all.");
        PATTERN_COLOR = Setting::new("pattern-color", "Second colour", Color, "0.86 0.84 0.78").when(has_pattern)
            .help("The pattern's other colour.");
    }
    Surroundings {
        REFLECTION = Setting::new("reflection", "Reflection", OneOf(&[("none", "None"), ("cube", "Cube map"), ("sphere", "Sphere map")]), "none")
            .help("How the environment is looked up along the reflected ray.");
        REFLECTIVITY = Setting::new("reflectivity", "Reflectivity", Number(SHARE), "0.6").when(|s, _| s.choice(Key::REFLECTION) != "none")
            .help("The reflection's share of the colour.");
        SKY = Setting::new("sky", "Sky", Switch, "false")
            .help("Draws the environment behind the surface.");
        ENVIRONMENT = Setting::new("environment", "Environment", OneOf(&[
            ("studio", "Studio"), ("sunset", "Sunset"), ("courtyard", "Courtyard"), ("axes", "Axes"),
        ]), "studio").when(has_environment)
            .help("A built-in environment. Axes is ½ + ½·direction, as a colour.");
        CUBE_MAP = Setting::new("cube-map", "Cube map images", Images(6), "none").when(has_environment)
            .help("The addresses of six faces, named px/nx, posx/negx or right/left and so on. Wins over the environment.");
        SPHERE_MAP = Setting::new("sphere-map", "Sphere map image", Images(1), "none").when(has_environment)
            .help("The address of a picture of a mirror ball. Wins over the environment.");
        BACKGROUND = Setting::new("background", "Background", Background, "transparent").when(|s, _| !s.switch(Key::SKY))
            .help("A colour, or transparent to let the page show through.");
    }
    Camera {
        PROJECTION = Setting::new("projection", "Projection", OneOf(&[("perspective", "Perspective"), ("orthographic", "Orthographic")]), "perspective")
            .help("Both show the same height at the target.");
        FOV = Setting::new("fov", "Field of view", Number(Scale::new(1.0, 170.0, 1.0, "°").slider(5.0, 120.0)), "36")
            .help("The picture's vertical angle.");
        CAMERA = Setting::new("camera", "Eye", Position, "auto")
            .help("Where the camera is; auto frames the surface from the azimuth and elevation.");
        TARGET = Setting::new("target", "Target", Position, "auto")
            .help("The point looked at; auto is the surface's centre.");
        AZIMUTH = Setting::new("azimuth", "Azimuth", Number(Scale::new(-360.0, 360.0, 1.0, "°").slider(-180.0, 180.0)), "-55")
            .when(has_auto_camera)
            .help("Where the automatic camera stands: counter-clockwise from the x axis, seen from above.");
        ELEVATION = Setting::new("elevation", "Elevation", Number(Scale::new(-90.0, 90.0, 1.0, "°")), "28")
            .when(has_auto_camera)
            .help("How far above the horizontal the automatic camera stands.");
    }
    Compare {
        COMPARE = Setting::new("compare", "Second picture", Changes, "none")
            .help("What differs in a second picture, written as in a link: shading=gouraud&normals=area.");
        COMPARE_MODE = Setting::new("compare-mode", "Layout", OneOf(&[("side", "Side by side"), ("wipe", "Wipe"), ("difference", "Difference")]), "side")
            .when(|s, _| s.variant().is_some())
            .help("A difference is black where the pictures are equal.");
        COMPARE_SPLIT = Setting::new("compare-split", "Wipe position", Number(SHARE), "0.5")
            .when(|s, _| s.variant().is_some() && s.choice(Key::COMPARE_MODE) == "wipe")
            .help("The share of the width that shows the first picture.");
    }
    Machinery {
        CULL = Setting::new("cull", "Cull", OneOf(&[("none", "None"), ("back", "Back faces"), ("front", "Front faces")]), "none")
            .help("Leaves out the triangles that face away from the camera, or towards it.");
        DEPTH_TEST = Setting::new("depth-test", "Depth test", Switch, "true")
            .help("Without it, later triangles paint over earlier ones.");
        RENDERER = Setting::new("renderer", "Renderer", OneOf(&[("auto", "Auto"), ("webgl", "WebGL2"), ("software", "Software")]), "auto")
            .help("Auto uses the software renderer only where there is no WebGL2.");
        PROBE = Setting::new("probe", "Probe", Point, "none")
            .help("The u and v of the point whose lighting is explained.");
    }
    Figure {
        TIME = Setting::new("time", "Time", Number(Scale::new(-1e9, 1e9, 0.01, "s").slider(0.0, 12.0)), "0")
            .help("The clock, which moves orbiting lights and formulas that use time.");
        PAUSED = Setting::new("paused", "Paused", Switch, "false")
            .help("Stops the clock. Unless this is set, a figure starts paused for a reader who asks for reduced motion.");
        CONTROLS = Setting::new("controls", "Controls", Controls, "auto")
            .help("The keys, and named numbers as $a, that a reader may change. Auto gives only pause, reset and a link to the lab; none, only the picture.");
        ALT = Setting::new("alt", "Description", Text, "")
            .help("Text for screen readers.");
    }
}

fn is_parametric(settings: &Settings, _: Key) -> bool {
    settings.is_parametric()
}

fn light_type(settings: &Settings, key: Key) -> &'static str {
    settings.choice(Key::LIGHT.of(key.light.into()))
}

fn is_on(settings: &Settings, key: Key) -> bool {
    light_type(settings, key) != "off"
}

fn has_place(settings: &Settings, key: Key) -> bool {
    !matches!(light_type(settings, key), "off" | "headlight")
}

fn is_spot(settings: &Settings, key: Key) -> bool {
    light_type(settings, key) == "spot"
}

fn has_pattern(settings: &Settings, _: Key) -> bool {
    settings.choice(Key::PATTERN) != "none"
}

fn has_environment(settings: &Settings, _: Key) -> bool {
    settings.choice(Key::REFLECTION) != "none" || settings.switch(Key::SKY)
}

fn has_auto_camera(settings: &Settings, _: Key) -> bool {
    settings.vector(Key::CAMERA).is_none()
}
