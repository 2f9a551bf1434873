void main() {
    ag_initialise();
    ag_color = transition(ag_position());
    ag_result = ag_final_color();
}
