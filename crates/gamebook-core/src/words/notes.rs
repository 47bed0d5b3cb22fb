//! What loading a save tells the reader when the book has changed.

use serde::Serialize;

/// Each may use `{name}` and `{value}`.
#[derive(Debug, Serialize)]
pub struct SaveNotes {
    pub save_added: &'static str,
    pub save_dropped: &'static str,
    pub save_clamped: &'static str,
    pub save_fell_back: &'static str,
    pub save_choice_gone: &'static str,
    pub save_restarted: &'static str,
    pub save_scenario_changed: &'static str,
    pub save_scenario_gone: &'static str,
}

pub(super) static ENGLISH: SaveNotes = SaveNotes {
    save_added: "“{name}” is new in the book, and starts as {value}.",
    save_dropped: "“{name}” is no longer in the book, and was dropped.",
    save_clamped: "“{name}” has a narrower range now, and became {value}.",
    save_fell_back: "The book has changed where you were, so you are back on page “{name}”.",
    save_choice_gone: "A choice that you were offered is no longer in the book.",
    save_restarted: "None of the places you had been to is left in the book, so the story starts again.",
    save_scenario_changed: "The scenario {name} has changed. This game keeps its saved options.",
    save_scenario_gone: "The scenario {name} is no longer in the book. This game keeps its saved options.",
};

pub(super) static FRENCH: SaveNotes = SaveNotes {
    save_added: "«\u{A0}{name}\u{A0}» est nouveau dans le livre et vaut {value}.",
    save_dropped: "«\u{A0}{name}\u{A0}» n’est plus dans le livre et a été retiré.",
    save_clamped: "«\u{A0}{name}\u{A0}» a des limites plus étroites et vaut désormais {value}.",
    save_fell_back: "Le livre a changé là où vous étiez\u{A0}: vous revoilà à la page «\u{A0}{name}\u{A0}».",
    save_choice_gone: "Un choix qui vous était proposé n’est plus dans le livre.",
    save_restarted: "Aucun des lieux visités n’est encore dans le livre\u{A0}: l’histoire recommence.",
    save_scenario_changed: "Le scénario {name} a changé. Cette partie garde ses options.",
    save_scenario_gone: "Le scénario {name} n’est plus dans le livre. Cette partie garde ses options.",
};

pub(super) static GERMAN: SaveNotes = SaveNotes {
    save_added: "„{name}“ ist neu im Buch und beginnt mit {value}.",
    save_dropped: "„{name}“ kommt im Buch nicht mehr vor und wurde entfernt.",
    save_clamped: "„{name}“ hat jetzt engere Grenzen und wurde zu {value}.",
    save_fell_back: "Das Buch hat sich an deiner Stelle geändert; du bist wieder auf Seite „{name}“.",
    save_choice_gone: "Eine Wahl, die du hattest, gibt es im Buch nicht mehr.",
    save_restarted: "Keine deiner bisherigen Stationen ist noch im Buch; die Geschichte beginnt neu.",
    save_scenario_changed: "Das Szenario {name} hat sich geändert. Dieses Spiel behält seine Optionen.",
    save_scenario_gone: "Das Szenario {name} gibt es im Buch nicht mehr. Dieses Spiel behält seine Optionen.",
};

pub(super) static SPANISH: SaveNotes = SaveNotes {
    save_added: "«{name}» es nuevo en el libro y empieza en {value}.",
    save_dropped: "«{name}» ya no está en el libro y se ha quitado.",
    save_clamped: "«{name}» tiene ahora límites más estrechos y pasa a {value}.",
    save_fell_back: "El libro ha cambiado donde estabas, así que vuelves a la página «{name}».",
    save_choice_gone: "Una opción que tenías ya no está en el libro.",
    save_restarted: "Ya no queda en el libro ningún lugar por el que pasaste, así que la historia vuelve a empezar.",
    save_scenario_changed: "El escenario {name} ha cambiado. Esta partida conserva sus opciones.",
    save_scenario_gone: "El escenario {name} ya no está en el libro. Esta partida conserva sus opciones.",
};

pub(super) static ITALIAN: SaveNotes = SaveNotes {
    save_added: "«{name}» è nuovo nel libro e parte da {value}.",
    save_dropped: "«{name}» non è più nel libro ed è stato tolto.",
    save_clamped: "«{name}» ha ora limiti più stretti ed è diventato {value}.",
    save_fell_back: "Il libro è cambiato nel punto in cui eri, quindi torni alla pagina «{name}».",
    save_choice_gone: "Una scelta che avevi non è più nel libro.",
    save_restarted: "Nel libro non resta nessuno dei luoghi visitati, quindi la storia ricomincia.",
    save_scenario_changed: "Lo scenario {name} è cambiato. Questa partita mantiene le sue opzioni.",
    save_scenario_gone: "Lo scenario {name} non è più nel libro. Questa partita mantiene le sue opzioni.",
};
