// Follows a shader whose main() has been renamed. Desktop GL only. See renderer/loops.h.
uniform int ag_checked_turns;

void main() {
    ag_checked_main();
    int ag_turns = 0;
    while (ag_turns < ag_checked_turns)
        ag_turns++;
    if (ag_turns < ag_checked_turns)
        discard;
}
