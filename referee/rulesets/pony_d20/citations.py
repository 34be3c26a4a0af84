"""The outcomes and refusals that each numbered rule decides."""

CITATIONS = {
    "D1": "bad-weapon bad-hit-die",
    "D2": "pony_check_rolled",
    "D3": "no-mind cannot-be-without score-too-low",
    "D5": "budget_underspent scores-missing score-not-for-sale over-budget",
    "D6": "ability_score_adjusted",
    "D7": "skill_list_changed skill_entry_moved",
    "D8": "modifiers_itemised worked-out",
    "D9": "defense_consulted",
    "D10": "pony_attack_rolled weapon_damage_rolled attack_wound_taken",
    "D11": "hit_die_rolled hit_points_grew hit_points_shifted hp-below-level no-hit-die no-starting-hp",
    "D12": "hero_level_offered hero_level_taken xp-short highest-level bad-level one-level-at-a-time",
    "D13": "ability_score_grew ability_growth_noted choose-two-abilities no-growth-now wrong-growth",
    "D14": "study_slots_changed study_learned study_forgotten study_choices_due must-give-up no-free-slot "
    "nothing-to-give-up too-many-known",
    "D15": "bad-side no-points points-need-a-side",
    "D16": "alignment_points_received alignment_changed",
    "D17": "alignment_points_refilled",
    "D18": "bonus_point_spent bonus_dice_rolled point-out-of-turn one-point-a-round one-point-a-roll "
    "spend-with-the-roll",
    "D19": "activation_point_spent power_activated power_tagged wrong-kind-of-point",
    "D20": "two-natures",
    "D21": "aura_point_received aura_stay_counted",
    "D22": "round_began turn_began",
    "D23": "turn_order_set defense-is-on-the-sheet",
    "D24": "class_data_changed species_data_changed not-listed choose-one set-by-the-list "
    "weapons-are-listed level-choices",
    "D25": "xp_awarded award-needs-a-reason discord-to-repay gms-to-give",
    "D26": "aura_laid aura_lifted aura_entered aura_left aura_interval_passed",
}
