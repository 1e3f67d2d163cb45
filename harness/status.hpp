#pragma once

#include "gridbench/status.hpp"
