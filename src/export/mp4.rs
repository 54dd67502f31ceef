//! What is known of some encoded frames in; the start of an MP4 file out, which those frames then follow.
//!
//! The index comes first, so a player can begin at once. Boxes are those of ISO/IEC 14496-12.

/// Ticks in a second.
const TIMESCALE: u32 = 1_000_000;
const FIXED_ONE: u32 = 0x1_0000;
const IDENTITY: [u32; 9] = [FIXED_ONE, 0, 0, 0, FIXED_ONE, 0, 0, 0, 0x4000_0000];
/// "und" in three letters of five bits, then two reserved bytes.
const NO_LANGUAGE: u32 = 0x55c4_0000;

pub enum Codec {
    /// With the encoder's `AVCDecoderConfigurationRecord`.
    H264(Vec<u8>),
    /// Profile 0: eight bits, 4:2:0.
    Vp9,
}

/// Frames are shown in the order that they are stored, each for the same time.
pub struct Track {
    pub codec: Codec,
    pub size: [u16; 2],
    /// Primaries, transfer function and matrix, as ITU-T H.273 numbers them.
    pub color_space: [u8; 3],
    pub full_range: bool,
    pub frame_us: u32,
    pub frame_bytes: Vec<u32>,
    /// Counted from one.
    pub key_frames: Vec<u32>,
}

/// ITU-T H.273's number for the primaries, transfer function or matrix that WebCodecs calls `name`.
pub fn color_code(name: &str) -> u8 {
    let unspecified = 2;
    match name {
        "rgb" => 0,
        "bt709" => 1,
        "bt470bg" => 5,
        "smpte170m" => 6,
        "iec61966-2-1" => 13,
        _ => unspecified,
    }
}

pub fn header(track: &Track) -> Vec<u8> {
    let before_frames = |first_frame_at: usize| {
        let file_type = boxed(b"ftyp", &[b"isom", &words(&[0x200]), b"isomiso2mp41"]);
        let media_bytes = 8 + track.frame_bytes.iter().sum::<u32>();
        [file_type, movie(track, first_frame_at as u32), words(&[media_bytes]), b"mdat".to_vec()].concat()
    };
    before_frames(before_frames(0).len())
}

fn movie(track: &Track, first_frame_at: u32) -> Vec<u8> {
    let duration = track.frame_us * track.frame_bytes.len() as u32;
    let (matrix, size) = (words(&IDENTITY), words(&track.size.map(|side| u32::from(side) * FIXED_ONE)));
    let (clock, rate_and_volume) = (words(&[0, 0, 0, TIMESCALE, duration]), words(&[FIXED_ONE, 0x100_0000]));
    let (enabled_and_shown, id, next_id) = (3, 1, 2);

    let movie_header =
        boxed(b"mvhd", &[&clock, &rate_and_volume, &[0; 8], &matrix, &[0; 24], &words(&[next_id])]);
    let track_header =
        boxed(b"tkhd", &[&words(&[enabled_and_shown, 0, 0, id, 0, duration]), &[0; 16], &matrix, &size]);
    let media_header = boxed(b"mdhd", &[&clock, &words(&[NO_LANGUAGE])]);
    let handler = boxed(b"hdlr", &[&[0; 8], b"vide", &[0; 12], b"Lambent\0"]);
    let in_this_file =
        boxed(b"dinf", &[&boxed(b"dref", &[&words(&[0, 1]), &boxed(b"url ", &[&words(&[1])])])]);
    let video_header = boxed(b"vmhd", &[&words(&[1, 0, 0])]);
    let information = boxed(b"minf", &[&video_header, &in_this_file, &sample_table(track, first_frame_at)]);
    let media = boxed(b"mdia", &[&media_header, &handler, &information]);
    boxed(b"moov", &[&movie_header, &boxed(b"trak", &[&track_header, &media])])
}

/// All the frames make one chunk. Each table starts with a word of version and flags.
fn sample_table(track: &Track, first_frame_at: u32) -> Vec<u8> {
    let frames = track.frame_bytes.len() as u32;
    boxed(
        b"stbl",
        &[
            &boxed(b"stsd", &[&words(&[0, 1]), &sample_entry(track)]),
            &boxed(b"stts", &[&words(&[0, 1, frames, track.frame_us])]),
            &boxed(b"stss", &[&words(&[0, track.key_frames.len() as u32]), &words(&track.key_frames)]),
            &boxed(b"stsc", &[&words(&[0, 1, 1, frames, 1])]),
            &boxed(b"stsz", &[&words(&[0, 0, frames]), &words(&track.frame_bytes)]),
            &boxed(b"stco", &[&words(&[0, 1, first_frame_at])]),
        ],
    )
}

fn sample_entry(track: &Track) -> Vec<u8> {
    let full_range = u8::from(track.full_range);
    let (kind, configuration) = match &track.codec {
        Codec::H264(record) => (b"avc1", boxed(b"avcC", &[record])),
        Codec::Vp9 => {
            let (version, profile, level, eight_bits_420) = ([1, 0, 0, 0], 0, 51, 0x82);
            let format = [profile, level, eight_bits_420 | full_range];
            (b"vp09", boxed(b"vpcC", &[&version, &format, &track.color_space, &[0; 2]]))
        }
    };
    let color = boxed(b"colr", &[b"nclx", &halves(&track.color_space.map(u16::from)), &[full_range << 7]]);
    let (data_reference, dots_per_inch) = (words(&[0, 1]), words(&[72 * FIXED_ONE, 72 * FIXED_ONE, 0]));
    let (frames_per_sample, no_name, depth) = (halves(&[1]), [0; 32], halves(&[24, 0xffff]));
    let picture = [&halves(&track.size)[..], &dots_per_inch, &frames_per_sample, &no_name, &depth].concat();
    boxed(kind, &[&data_reference, &[0; 16], &picture, &configuration, &color])
}

fn boxed(kind: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let content = parts.concat();
    [&words(&[8 + content.len() as u32])[..], kind, &content].concat()
}

fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}

fn halves(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}
