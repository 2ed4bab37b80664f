//! Tables as people really save them. Each form gives what the clean file gives.

use super::{load, refusal, with_table};
use crate::support::{gzip, scenario};
use beamlab::base::spelling::Mark;
use beamlab::import::table::TableOptions;
use beamlab::scenario::Scenario;
use serde_json::json;

const CLEAN: &str =
    "name,speed,price,memory,zone\ncafé,2.5,0.126,16,eu\nbig one,3.1,1250.5,2048,\"us, east\"\n";

fn expected() -> Scenario {
    scenario(json!({"version": 1, "name": "f", "machines": [
        {"name": "café", "speed": 2.5, "price": 0.126, "memory": 16, "labels": {"zone": "eu"}},
        {"name": "big one", "speed": 3.1, "price": 1250.5, "memory": 2048, "labels": {"zone": "us, east"}},
    ]}))
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

const SEMICOLONS: &str =
    "name;speed;price;memory;zone\ncafé;2,5;0,126;16;eu\nbig one;3,1;1250,5;2048;us, east\n";
const TABS: &str =
    "name\tspeed\tprice\tmemory\tzone\ncafé\t2.5\t0.126\t16\teu\nbig one\t3.1\t1250.5\t2048\tus, east";

macro_rules! forms {
    ($($name:ident: $bytes:expr,)*) => {$(
        #[test]
        fn $name() {
            assert_eq!(load($bytes).scenario, expected());
        }
    )*};
}

forms! {
    clean: CLEAN,
    pasted_cells: TABS,
    semicolons_and_decimal_commas: SEMICOLONS,
    quoted_decimal_commas: CLEAN.replace("2.5", "\"2,5\"").replace("0.126", "\"0,126\"").replace("3.1", "\"3,1\"").replace("1250.5", "\"1250,5\""),
    commas_between_thousands: CLEAN.replace("1250.5", "\"1,250.5\"").replace("2048", "\"2,048\""),
    points_between_thousands: SEMICOLONS.replace("1250,5", "1.250,5").replace("2048", "2.048"),
    spaces_and_apostrophes_between_thousands: SEMICOLONS.replace("1250,5", "1\u{202f}250,5").replace("2048", "2'048"),
    any_letter_case: CLEAN.replace("name,speed,price,memory,zone", "NAME,Speed,pRice,MEMORY,Zone"),
    stray_spaces: " name , speed ,price\u{a0},memory, zone \n café , 2.5 ,0.126,16 , eu\nbig one,3.1,1250.5,2048,  \"us, east\" \n",
    a_title_above_the_header: format!("Machines\nPrices for March, 2024\n\n{CLEAN}"),
    a_padded_title: format!("Machines;;;;\n;;;;\n{SEMICOLONS}"),
    empty_rows: format!(";;;;\n\n{}", SEMICOLONS.replace('\n', "\n;;;;\n \n")),
    empty_columns: SEMICOLONS.lines().map(|line| format!(";{line};;\n")).collect::<String>(),
    a_sep_line: format!("sep=|\n{}", TABS.replace('\t', "|")),
    a_byte_order_mark: format!("\u{feff}{CLEAN}"),
    utf_16_little_endian: utf16(&format!("\u{feff}{TABS}"), u16::to_le_bytes),
    utf_16_big_endian: utf16(&format!("\u{feff}{CLEAN}"), u16::to_be_bytes),
    windows_1252: SEMICOLONS.chars().map(|letter| letter as u8).collect::<Vec<u8>>(),
    windows_line_ends: CLEAN.replace('\n', "\r\n"),
    old_mac_line_ends: CLEAN.replace('\n', "\r"),
    gzipped: gzip(CLEAN.as_bytes()),
    zipped: super::workbooks::zip(&[("machines.csv", CLEAN.as_bytes())]),
    units_in_cells: "name,speed,price,memory,zone\ncafé,2500 MHz,$0.126 hourly,16 GiB,eu\nbig one,3.1GHz,1250.5 USD/h,2 TiB,\"us, east\"",
    units_in_headings: "Machine,Clock (MHz),Price [$/h],mem_mib,zone\ncafé,2500,0.126,16384,eu\nbig one,3100,1250.5,2097152,\"us, east\"",
    a_total_and_a_footnote: format!("{CLEAN}Total,,1250.626,,\n\nSource: the price list\n"),
    a_row_of_units: CLEAN.replacen('\n', "\n,GHz,$/h,[GiB],-\n", 1),
    a_markdown_fence: format!("```csv\n{CLEAN}```\n"),
    a_repeated_header: CLEAN.replace("big one", "name,speed,price,memory,zone\nbig one"),
    a_markdown_table: TABS.replacen('\n', "\n---\t:-:\n", 1).lines().map(|line| format!("| {} |\n", line.replace('\t', " | "))).collect::<String>(),
}

fn works(text: &str) -> Vec<f64> {
    load(text).scenario.tasks.iter().map(|task| task.work.unwrap()).collect()
}

#[test]
fn times_are_read_in_every_common_spelling() {
    let text = "name,runtime\na,1:30:00\nb,1 h 30 min\nc,1.5h\nd,90 Minutes\ne,5.4e3\nf,2-01:00:00\ng,250 ms";
    assert_eq!(works(text), [5400.0, 5400.0, 5400.0, 5400.0, 5400.0, 176_400.0, 0.25]);
    assert_eq!([works("name,time (min)\na,1:30"), works("name,time (h)\na,1:30")], [[90.0], [5400.0]]);
}

#[test]
fn dates_in_any_order_are_read_once_one_of_them_shows_it() {
    for (first, second) in [
        ("2024-03-01", "2024-03-14 13:30"),
        ("01/03/2024", "14/03/2024 13:30:00"),
        ("3/1/2024 12:00 AM", "3/14/2024 1:30 PM"),
        ("01.03.2024", "14.03.2024 13:30"),
        ("1-Mar-2024", "March 14, 2024 13:30"),
    ] {
        let tasks = load(format!("work;arrival\n1;{first}\n1;{second}")).scenario.tasks;
        assert_eq!(tasks[1].arrival, (13.0 * 24.0 + 13.5) * 3600.0, "{first}");
    }
}

#[test]
fn the_euro_sign_of_windows_1252_sets_the_currency() {
    let scenario = load(b"name;price\r\nsmall;0,50 \x80\r\nlarge;730 \x80 per month\r\n").scenario;
    assert_eq!(
        (scenario.currency.as_str(), scenario.machines[0].price, scenario.machines[1].price),
        ("€", 0.5, 1.0)
    );
}

#[test]
fn what_is_truly_ambiguous_is_refused_with_its_cause() {
    let cases = [
        ("name\twork\na\t1,234", "line 2, column \"work\": \"1,234\" could mean 1234 or 1.234"),
        ("name;work\na;1.234", "\"1.234\" could mean 1234 or 1.234"),
        ("name;work\na;1.5\nb;2,5\nc;1,234", "line 4"),
        ("name,work\na,1:30", "could be hours and minutes, or minutes and seconds"),
        ("name,work,arrival\na,1,01/02/2024", "could have the day first or the month"),
        ("name,cores,memory\na,1,2", "it could hold machines or tasks"),
        ("name,price\na,$1\nb,€2", "it is in €, and the others are in $"),
        ("name,work\na,2,5", "line 2, cell 3: it lies beyond the table's 2 columns"),
        ("name,work\n\"a,2\nb,3", "line 2: a quote opens here and never closes"),
    ];
    for (text, words) in cases {
        assert!(refusal(text).contains(words), "{}", refusal(text));
    }
}

#[test]
fn the_user_or_a_habit_settles_the_decimal_mark_and_a_note_says_so() {
    let chosen = |mark| {
        with_table("name\twork\na\t1,234", TableOptions { decimal: Some(mark), ..TableOptions::default() })
    };
    assert_eq!(
        [Mark::Point, Mark::Comma].map(|mark| chosen(mark).unwrap().scenario.tasks[0].work),
        [Some(1234.0), Some(1.234)]
    );
    for (text, words) in [
        ("name,work\na,\"1,234\"", "as 1234;"),
        ("name;work\na;1,234", "as 1.234;"),
        ("name\twork\na\t1.234", "as 1.234;"),
    ] {
        assert!(load(text).notes.concat().contains(words), "{text}");
    }
    assert!(!load("name,work\na,1.234").notes.concat().contains("decimal mark"));
}
