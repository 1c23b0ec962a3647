// The keys by which a section names other sections, or files.
#ifndef APP_EDITOR_TEXT_REFERENCES_H
#define APP_EDITOR_TEXT_REFERENCES_H

#include "app/editor/text/contents.h"
#include "scene/scene.h"

#define FILE_KEYS "effect|file|panorama|texture|six_way|motion|mesh|shape_file"

typedef enum reference_role {
    NAMES_SIBLING, // A section of the same file.
    NAMES_LAYER,   // In an effect, one of its own; in a scene, one of any effect.
    NAMES_TRIGGER,
    NAMES_INPUT,    // Of the effect that this section places.
    NAMES_PARAMETER // By its whole path, anywhere in the scene.
} reference_role;

typedef struct reference_rule {
    const char *kinds, *key; // The kinds have '|' between them.
    reference_role role;
    bool is_list, has_keys; // With `has_keys`, a dot and a key follow each name.
    bool is_vital;          // The section makes no sense once it names nothing.
} reference_rule;

// Null if this key names no section.
const reference_rule *reference_rule_for(const char *kind, const char *key);

// The key by which a section of this kind stands under another: `parent`, `on` or null.
const char *reference_parent_key(const char *kind);

typedef struct reference {
    const reference_rule *rule;
    const text_section *owner;
    char name[PARAM_PATH_MAX]; // The mapper may change it, or empty it to drop the reference.
} reference;

typedef struct reference_mapper {
    void (*map)(void *user, reference *each);
    void (*orphan)(void *user, const char *name); // Is told of a vital key's loss. May be null.
    void *user;
} reference_mapper;

// Passes each name that the text refers to through the mapper.
bool references_map(shared_text **text, reference_mapper mapper, error *problem);

// Makes the text, which stood in the file `from`, name the same files from the file `to`. The keys
// are some of FILE_KEYS.
bool references_relocate(shared_text **text, const char *from, const char *to, const char *keys,
                         error *problem);

#endif
