"""The numbered rule behind each outcome and each refusal."""

from typing import Final

RULES: Final = {
    "W1": "starting_attribute_rolled rolled_attributes_used rolled_attributes_set_aside race_replaced needs-race"
    " attribute-range attribute-total not-as-rolled roll-first rolled-already no-rolled-attributes",
    "W2": "target_worked_out bad-bonus bad-scope",
    "W3": "percentile_rolled",
    "W4": "attribute needs-difficulty no-such-skill skill-has-no-difficulty",
    "W5": "save bad-lead not-a-save",
    "W6": "lucky-band",
    "W7": "fumble-band",
    "W8": "percentile_confirmed",
    "W9": "degrees",
    "W10": "luck-limit",
    "W11": "mishap_rolled mishap_befell mishap_withheld mishap_hurt attack_strayed stray_attack_settled weapon_jammed"
    " weapon_unjammed ap_forfeited long_task_set_back weapon-faulty no-stray",
    "W12": "ap_refilled ap_paid wasteland_rounds_timed needs-ap",
    "W13": "ground_covered canter-too-short not-crouching",
    "W14": "long_task_begun long_task_worked long_task_paid long_task_ended needs-split split-chosen",
    "W15": "long_task_interrupted long_task_resumed task-interrupted not-interrupted",
    "W16": "knack_used knack_lapsed unicorn_spell_cast mana_paid bad-caster no-knacks no-spells needs-grade",
    "W17": "mana_trickled mana_rested mana_slept mana_dozed mana_mixed mixture_taken sleep_block_chosen bad-block",
    "W18": "harmony_echoed echoes_faded echoes_repaid echoes-owed pool-not-empty",
    "W19": "friendship_dreamt knacks_renewed",
    "W21": "attribute_emptied karma_rescued helpless no-luck",
    "W22": "units_converted",
    "W23": "wasteland_time_passed overmare_ruled harm_dice_rolled harm_left_to_gm blow_landed blow_turned gms-to-give"
    " bad-weapon cost-on-sheet needs-spell-cost time-is-the-gms",
    "W24": "friendly_deed_done friendship_earned not-their-virtue rank-too-low",
    "W25": "penalty_set limb_restored wound-needs-length no-instant-cure limb-needs-means",
    "W26": "pipbuck_used no-sats sats-recharging bad-pipbuck-cost",
    "W27": "hint_sought hint_settled no-hints",
}
