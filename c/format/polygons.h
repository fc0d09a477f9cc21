// The readers of the formats that describe a navmesh. Each starts after the format's name, and gives the
// world its boundary and obstacles.
#ifndef FORMAT_POLYGONS_H
#define FORMAT_POLYGONS_H

#include "format/reader.h"
#include "world/navmesh.h"

tl_Status read_mesh(Reader *reader, World *world);
tl_Status read_poly(Reader *reader, World *world);
tl_Status read_enclosures(Reader *reader, World *world);

#endif
