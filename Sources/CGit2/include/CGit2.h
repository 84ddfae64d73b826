#pragma once

#include <git2.h>

#include "OnDemand.h"

#define TRANSIT_LIBGIT2_FUNCTIONS(F) \
  F(git_blob_rawcontent) F(git_blob_rawsize) F(git_commit_tree_id) F(git_diff_buffers) F(git_diff_options_init) \
  F(git_error_last) F(git_libgit2_init) F(git_object_free) F(git_object_lookup) F(git_odb_free) \
  F(git_odb_object_data) F(git_odb_object_free) F(git_odb_object_size) F(git_odb_read) F(git_odb_write) \
  F(git_oid_fromstr) F(git_oid_tostr_s) F(git_reference_create_matching) F(git_reference_free) \
  F(git_reference_lookup) F(git_reference_name_to_id) F(git_reference_symbolic_target) F(git_repository_free) \
  F(git_repository_odb) F(git_repository_open_ext) F(git_repository_set_ident) F(git_tree_entry_bypath) \
  F(git_tree_entry_filemode) F(git_tree_entry_free) F(git_tree_entry_id) F(git_tree_free) \
  F(git_treebuilder_entrycount) F(git_treebuilder_free) F(git_treebuilder_get) F(git_treebuilder_insert) \
  F(git_treebuilder_new) F(git_treebuilder_remove) F(git_treebuilder_write)

struct libgit2_functions {
  /// Why none of them may be called; normally NULL.
  const char *failure;
  TRANSIT_LIBGIT2_FUNCTIONS(TRANSIT_DECLARE_FUNCTION)
};

/// It also initialises the library. Any number of callers may do this.
struct libgit2_functions transit_load_libgit2(void);
