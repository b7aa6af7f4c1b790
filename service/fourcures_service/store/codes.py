"""The numbers that stand for names in stored events: each name's place in its list.

Stored games depend on them for good. Add a name only at the end, and never remove one.
"""

# Any other event is stored under its name.
_EVENTS = """
    game_started move_made phase_changed turn_started action_spent pawn_moved
    infection_card_drawn cubes_placed window_passed cubes_removed actions_ended station_built
    card_handed_over cards_discarded cure_discovered disease_eradicated event_stored
    event_played quiet_night_declared infection_card_removed forecast_shown forecast_arranged
    cards_drawn epidemic_struck intensified infection_skipped infection_prevented
    outbreak_occurred consent_requested consent_given consent_declined hand_shown game_won
    game_lost game_created seat_taken seat_handed_to_bot seat_taken_back seat_opened
    preferences_set chat_said action_undone clock_set clock_ran_out game_abandoned
    reason_given hint_taken turn_planned signal_lapsed move_by_preference rematch_made
"""
# Any other text is stored as it is.
_WORDS = """
    algiers atlanta baghdad bangkok beijing bogota buenos_aires cairo chennai chicago delhi
    essen ho_chi_minh_city hong_kong istanbul jakarta johannesburg karachi khartoum kinshasa
    kolkata lagos lima london los_angeles madrid manila mexico_city miami milan montreal moscow
    mumbai new_york osaka paris riyadh san_francisco santiago sao_paulo seoul shanghai
    st_petersburg sydney taipei tehran tokyo washington blue yellow black red
    contingency_planner dispatcher medic operations_expert quarantine_specialist researcher
    scientist drive direct_flight charter_flight shuttle_flight dispatch operations_flight
    build_station treat give_card take_card cure store_event end_actions discard airlift
    government_grant resilient_population one_quiet_night forecast arrange pass accept decline
    show_hand epidemic actions before_draw before_intensify between_epidemics before_infection
    consent turn_end eradication
"""
EVENT_NAMES = tuple(_EVENTS.split())
WORDS = tuple(_WORDS.split())

FIELDS_ALWAYS_WRITTEN = {"SeatChoice": 3, "PositionSeat": 4, "Position": 14, "Options": 7}
"""How many of a dataclass's first fields format 1 writes even when they equal their defaults."""
