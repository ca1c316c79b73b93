package store

import "context"

// Count returns how many members an index has, in about 2·log₂ of that many reads.
// If the index changes meanwhile, the answer is near one of the sizes that it had.
func Count(ctx context.Context, s Store, index string) (int, error) {
	least, most := 0, -1 // most is unknown until a read passes the end
	for least != most {
		offset := 2 * least
		if most >= 0 {
			offset = (least + most) / 2
		}
		found, err := s.Top(ctx, index, offset, 1)
		switch {
		case err != nil:
			return 0, err
		case len(found) > 0:
			least = offset + 1
		default:
			most = offset
		}
	}
	return least, nil
}
