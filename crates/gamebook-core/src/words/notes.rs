//! What loading a save tells the reader when the book has changed.

use serde::Serialize;

/// Each may use `{name}` and `{value}`.
#[derive(Debug, Serialize)]
pub struct SaveNotes {
    pub save_way_changed: &'static str,
    pub save_kept: &'static str,
    pub save_moved: &'static str,
    pub save_fell_back: &'static str,
    pub save_restarted: &'static str,
    pub save_choice_gone: &'static str,
    pub save_new_foe: &'static str,
    pub save_sheet_changed: &'static str,
    pub save_added: &'static str,
    pub save_dropped: &'static str,
    pub save_option: &'static str,
    pub save_scenario_changed: &'static str,
    pub save_scenario_gone: &'static str,
}

pub(super) static ENGLISH: SaveNotes = SaveNotes {
    save_way_changed: "The story no longer goes as it did after “{name}”, so you go on from where you were.",
    save_kept: "The story no longer goes as it did, so you go on from where you were.",
    save_moved: "The book has changed where you were, and the story now goes on here.",
    save_fell_back: "The book has changed where you were, so you are back before you chose “{name}”.",
    save_restarted: "The book has changed too much for your game to go on, so the story starts again.",
    save_choice_gone: "“{name}” is no longer on offer.",
    save_new_foe: "Your foe has changed, so the fight starts afresh: {name}.",
    save_sheet_changed: "The book has changed, and your adventure sheet with it:",
    save_added: "“{name}” is new on your adventure sheet, and stands at {value}.",
    save_dropped: "“{name}” is no longer in the book.",
    save_option: "The option “{name}” no longer takes its saved value, and is now {value}.",
    save_scenario_changed: "The scenario “{name}” has changed. This game keeps its saved options.",
    save_scenario_gone: "This game’s scenario is no longer in the book. The game keeps its saved options.",
};

pub(super) static FRENCH: SaveNotes = SaveNotes {
    save_way_changed: "L’histoire ne suit plus le même cours après «\u{A0}{name}\u{A0}»\u{A0}: vous reprenez là où vous étiez.",
    save_kept: "L’histoire ne suit plus le même cours\u{A0}: vous reprenez là où vous étiez.",
    save_moved: "Le livre a changé là où vous étiez\u{A0}: l’histoire continue ici.",
    save_fell_back: "Le livre a changé là où vous étiez\u{A0}: vous revoilà avant votre choix «\u{A0}{name}\u{A0}».",
    save_restarted: "Le livre a trop changé pour que votre partie continue\u{A0}: l’histoire recommence.",
    save_choice_gone: "«\u{A0}{name}\u{A0}» n’est plus proposé.",
    save_new_foe: "Votre adversaire a changé, et le combat reprend au début\u{A0}: {name}.",
    save_sheet_changed: "Le livre a changé, et votre feuille d’aventure avec lui\u{A0}:",
    save_added: "«\u{A0}{name}\u{A0}» apparaît sur votre feuille d’aventure et vaut {value}.",
    save_dropped: "«\u{A0}{name}\u{A0}» n’est plus dans le livre.",
    save_option: "L’option «\u{A0}{name}\u{A0}» n’admet plus sa valeur sauvegardée et vaut désormais {value}.",
    save_scenario_changed: "Le scénario «\u{A0}{name}\u{A0}» a changé. Cette partie garde ses options.",
    save_scenario_gone: "Le scénario de cette partie n’est plus dans le livre. Elle garde ses options.",
};

pub(super) static GERMAN: SaveNotes = SaveNotes {
    save_way_changed: "Nach „{name}“ verläuft die Geschichte jetzt anders; du machst dort weiter, wo du warst.",
    save_kept: "Die Geschichte verläuft jetzt anders; du machst dort weiter, wo du warst.",
    save_moved: "Das Buch hat sich an deiner Stelle geändert; die Geschichte geht jetzt hier weiter.",
    save_fell_back: "Das Buch hat sich an deiner Stelle geändert; du stehst wieder vor deiner Wahl „{name}“.",
    save_restarted: "Das Buch hat sich zu sehr geändert, um dein Spiel fortzusetzen; die Geschichte beginnt neu.",
    save_choice_gone: "„{name}“ steht nicht mehr zur Wahl.",
    save_new_foe: "Dein Gegner hat sich geändert, darum beginnt der Kampf von vorn: {name}.",
    save_sheet_changed: "Das Buch hat sich geändert, und damit auch dein Abenteuerblatt:",
    save_added: "„{name}“ ist neu auf deinem Abenteuerblatt und steht bei {value}.",
    save_dropped: "„{name}“ kommt im Buch nicht mehr vor.",
    save_option: "Die Option „{name}“ lässt ihren gespeicherten Wert nicht mehr zu und steht jetzt auf {value}.",
    save_scenario_changed: "Das Szenario „{name}“ hat sich geändert. Dieses Spiel behält seine Optionen.",
    save_scenario_gone: "Das Szenario dieses Spiels gibt es im Buch nicht mehr. Das Spiel behält seine Optionen.",
};

pub(super) static SPANISH: SaveNotes = SaveNotes {
    save_way_changed: "La historia ya no sigue igual después de «{name}», así que continúas donde estabas.",
    save_kept: "La historia ya no sigue igual, así que continúas donde estabas.",
    save_moved: "El libro ha cambiado donde estabas, y la historia sigue ahora aquí.",
    save_fell_back: "El libro ha cambiado donde estabas, así que vuelves a antes de elegir «{name}».",
    save_restarted: "El libro ha cambiado demasiado para seguir tu partida, así que la historia vuelve a empezar.",
    save_choice_gone: "«{name}» ya no se puede elegir.",
    save_new_foe: "Tu rival ha cambiado, así que el combate empieza de nuevo: {name}.",
    save_sheet_changed: "El libro ha cambiado, y con él tu hoja de aventura:",
    save_added: "«{name}» es nuevo en tu hoja de aventura y vale {value}.",
    save_dropped: "«{name}» ya no está en el libro.",
    save_option: "La opción «{name}» ya no admite su valor guardado y pasa a {value}.",
    save_scenario_changed: "El escenario «{name}» ha cambiado. Esta partida conserva sus opciones.",
    save_scenario_gone: "El escenario de esta partida ya no está en el libro. La partida conserva sus opciones.",
};

pub(super) static ITALIAN: SaveNotes = SaveNotes {
    save_way_changed: "Dopo «{name}» la storia non prosegue più come prima, quindi riprendi da dove eri.",
    save_kept: "La storia non prosegue più come prima, quindi riprendi da dove eri.",
    save_moved: "Il libro è cambiato nel punto in cui eri, e ora la storia continua qui.",
    save_fell_back: "Il libro è cambiato nel punto in cui eri, quindi torni a prima di scegliere «{name}».",
    save_restarted: "Il libro è cambiato troppo per continuare la tua partita, quindi la storia ricomincia.",
    save_choice_gone: "«{name}» non si può più scegliere.",
    save_new_foe: "Il tuo avversario è cambiato, quindi il combattimento ricomincia: {name}.",
    save_sheet_changed: "Il libro è cambiato, e con esso la tua scheda d’avventura:",
    save_added: "«{name}» è nuovo sulla tua scheda d’avventura e vale {value}.",
    save_dropped: "«{name}» non è più nel libro.",
    save_option: "L’opzione «{name}» non ammette più il valore salvato e ora è {value}.",
    save_scenario_changed: "Lo scenario «{name}» è cambiato. Questa partita mantiene le sue opzioni.",
    save_scenario_gone: "Lo scenario di questa partita non è più nel libro. La partita mantiene le sue opzioni.",
};
