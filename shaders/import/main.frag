void main() {
    ag_initialise();
    ag0xmain();
    ag_result = ag_final_color();
}
