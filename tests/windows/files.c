#include "image/support.h"
#include "system/folder.h"
#include "system/input.h"
#include "system/output.h"
#include "system/thread.h"

#include <errno.h>
#include <windows.h>

static AgStatus save(const char *path, const char *text) {
    AgOutput output;
    AG_TRY(ag_output_open(&output, path, AG_OUTPUT_REPLACE, &error));
    AG_TRY(ag_output_write(&output, text, strlen(text), &error));
    return ag_output_commit(&output, &error);
}

TEST(a_file_is_replaced_only_when_whole) {
    ASSERT_OK(save("a", "old\n\x1a\r\n"));
    uint64_t stamp = ag_file_stamp("a");
    AgOutput output;
    ASSERT_OK(ag_output_open(&output, "a", AG_OUTPUT_REPLACE, &error));
    ASSERT_OK(ag_output_write(&output, "lost", 4, &error));
    ag_output_abandon(&output);
    assert_file_holds("a", "old\n\x1a\r\n");
    ck_assert(ag_file_stamp("a") == stamp && ag_file_size("a") == 7);
    ASSERT_OK(save("a", "new"));
    assert_file_holds("a", "new");
    ck_assert(ag_file_stamp("a") != stamp);
    ck_assert_int_eq(count_files(), 1);
}

TEST(a_file_that_is_held_or_protected_stays_as_it_was) {
    ASSERT_OK(save("a", "old"));
    HANDLE held = CreateFileW(L"a", GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    ASSERT_FAILS(save("a", "new"), AG_ERROR_FILE, "cannot write 'a'");
    CloseHandle(held);
    ck_assert(SetFileAttributesW(L"a", FILE_ATTRIBUTE_READONLY));
    ASSERT_FAILS(save("a", "new"), AG_ERROR_FILE, "Permission denied");
    assert_file_holds("a", "old");
    ck_assert_int_eq(count_files(), 1);
    ASSERT_FAILS(save("none\\a", ""), AG_ERROR_FILE, "its folder does not exist");
    ASSERT_FAILS(save(".", ""), AG_ERROR_FILE, "directory");
}

static void note_name(void *last, const char *name) {
    strcpy(last, name);
}

TEST(paths_are_utf8_with_either_slash) {
    ck_assert(CreateDirectoryW(L"Größe", NULL));
    ASSERT_OK(save("Größe\\写真 🌅.png", "text"));
    ck_assert(GetFileAttributesW(L"Größe\\写真 🌅.png") != INVALID_FILE_ATTRIBUTES);
    assert_file_holds("Größe/写真 🌅.png", "text");
    ck_assert(ag_file_identity("Größe/写真 🌅.png") == ag_file_identity(".\\GRÖßE\\写真 🌅.PNG"));
    ck_assert(ag_file_identity("Größe/写真 🌅.png") != ag_file_identity("Größe"));
    char last[64];
    ASSERT_OK(ag_list_folder("Größe\\", note_name, last, &error));
    ck_assert_str_eq(last, "写真 🌅.png");
    ck_assert_str_eq(ag_path_extension("a.b\\c"), "");
    ck_assert_str_eq(ag_path_name("C:a.png"), "a.png");
    ASSERT_FAILS(save("Gr\xf6\xdf"
                      "e.png",
                      ""),
                 AG_ERROR_FILE, strerror(EILSEQ));
}

TEST(a_path_may_be_longer_than_260_characters) {
    char path[1024] = ".";
    for (int i = 0; i < 5; i++) {
        sprintf(path + strlen(path), "/%0100d", i);
        ck_assert_int_eq(mkdir(path, 0777), 0);
    }
    strcat(path, "/a");
    ASSERT_OK(save(path, "old"));
    ASSERT_OK(save(path, "new"));
    assert_file_holds(path, "new");
}

TEST(paths_are_related_within_a_drive_and_not_across_two) {
    ck_assert(!mkdir("looks", 0777) && !mkdir("luts", 0777));
    save_text("luts/a.cube", "");
    char path[AG_PATH_SIZE], elsewhere[MAX_PATH];
    ASSERT_OK(ag_relative_path("luts\\a.cube", "looks\\a.look", path, &error));
    ck_assert_str_eq(path, "../luts/a.cube");
    ASSERT_OK(ag_check_within("luts\\a.cube", "LUTS/", &error));
    ASSERT_FAILS(ag_check_within("looks\\..\\luts\\a.cube", "looks", &error), AG_ERROR_FILE,
                 "outside");
    /* Wine keeps Windows on C:, and the build on Z:. */
    GetSystemDirectoryA(elsewhere, sizeof elsewhere);
    ASSERT_OK(ag_relative_path("luts\\a.cube", elsewhere, path, &error));
    ck_assert(ag_path_is_absolute(path) &&
              ag_file_identity(path) == ag_file_identity("luts/a.cube"));
}

static void take_shot(void *context, int job, int worker) {
    (void)context, (void)job, (void)worker;
    AgOutput output;
    if (ag_output_open(&output, "shot.png", AG_OUTPUT_NEW_NAME, NULL) == AG_OK)
        ag_output_commit(&output, NULL);
}

TEST(racing_writers_each_get_a_new_name) {
    ag_run_jobs((AgJobs){40, 4, NULL, take_shot});
    ck_assert_int_eq(count_files(), 40);
    ck_assert(ag_file_exists("shot-40.png"));
}
