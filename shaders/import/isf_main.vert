void main() {
    isf_vertShaderInit();
    ag_initialise();
    ag0xmain();
}
